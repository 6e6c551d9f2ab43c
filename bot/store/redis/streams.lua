-- Mail, and who holds which stream. The script is this file and the others that link.py lists, in that order.

local call, pack, unpacked = redis.call, cmsgpack.pack, cmsgpack.unpack

local me = ARGV[2]
local clock = call('TIME')
local now = clock[1] + clock[2] / 1e6
local store = {}
do
  local fields = call('HGETALL', 'sayso:store')
  for i = 1, #fields, 2 do store[fields[i]] = fields[i + 1] end
end
local time, serial = tonumber(store.time) or 0, tonumber(store.serial) or 0

local changes = {} -- To the mail of the caller's streams.
local to_wake = {}
local readied = false

local function next_serial()
  serial = serial + 1
  return serial
end

local function make_ready(stream)
  call('ZADD', 'sayso:ready', 'NX', serial, stream)
  readied = true
end

-- A holder keeps a copy of its streams' mail. The body is false for mail that has been consumed.
local function tell(holder, stream, id, body)
  if holder == me then
    changes[#changes + 1] = { stream, id, body }
  else
    call('RPUSH', 'sayso:news:' .. holder, pack(stream, id))
    to_wake[holder] = true
  end
end

local function read_news()
  local news = call('LRANGE', 'sayso:news:' .. me, 0, -1)
  for _, item in ipairs(news) do
    local stream, id = unpacked(item)
    local mail = call('HGET', 'sayso:mail:' .. stream, id)
    tell(me, stream, id, mail and select(2, unpacked(mail)))
  end
  if #news > 0 then call('DEL', 'sayso:news:' .. me) end
end

local function post(stream, id, body)
  call('HSET', 'sayso:mail:' .. stream, id, pack(next_serial(), body))
  local holder = call('HGET', 'sayso:holders', stream)
  if holder then tell(holder, stream, id, body) else make_ready(stream) end
end

local function consume(stream, ids)
  if #ids == 0 then return end
  local key, holder = 'sayso:mail:' .. stream, call('HGET', 'sayso:holders', stream)
  for _, id in ipairs(ids) do
    if call('HDEL', key, id) == 1 and holder then tell(holder, stream, id, false) end
  end
  if not holder and call('EXISTS', key) == 0 then call('ZREM', 'sayso:ready', stream) end
end

local function lease_of(stream)
  local version, state, read = unpack(call('HMGET', 'sayso:stream:' .. stream, 'version', 'state', 'read'))
  read = math.max(tonumber(read) or 0, tonumber(store.read))
  local fields, mail = call('HGETALL', 'sayso:mail:' .. stream), {}
  for i = 1, #fields, 2 do
    local position, body = unpacked(fields[i + 1])
    mail[#mail + 1] = { position, fields[i], body, position <= read }
  end
  table.sort(mail, function(a, b) return a[1] < b[1] end)
  return { stream, tonumber(version) or 0, state, mail }
end

local function starts_with_any(stream, prefixes)
  for _, prefix in ipairs(prefixes) do
    if stream:sub(1, #prefix) == prefix then return true end
  end
  return false
end

-- Also returns whether more wait that the caller would take.
local function take(most, shunned)
  local leases, passed = {}, 0
  repeat
    local ready = call('ZRANGE', 'sayso:ready', passed, passed + 100)
    for _, stream in ipairs(ready) do
      if starts_with_any(stream, shunned) then
        passed = passed + 1
      elseif #leases == most then
        return leases, true
      else
        next_serial()
        call('ZREM', 'sayso:ready', stream)
        call('HSET', 'sayso:holders', stream, me)
        leases[#leases + 1] = lease_of(stream)
      end
    end
  until #ready <= 100
  return leases, false
end

local function release(stream, may_have_read)
  next_serial()
  call('HDEL', 'sayso:holders', stream)
  if call('EXISTS', 'sayso:mail:' .. stream) == 1 then
    if may_have_read then call('HSET', 'sayso:stream:' .. stream, 'read', serial) end
    make_ready(stream)
  end
end

local function held_by(process)
  local holders, streams = call('HGETALL', 'sayso:holders'), {}
  for i = 1, #holders, 2 do
    if holders[i + 1] == process then streams[#streams + 1] = holders[i] end
  end
  return streams
end

local function dismiss(process)
  for _, stream in ipairs(held_by(process)) do release(stream, true) end
  call('HDEL', 'sayso:processes', process)
  call('DEL', 'sayso:news:' .. process)
end

local function set_of(list)
  local set = {}
  for _, item in ipairs(list) do set[item] = true end
  return set
end
