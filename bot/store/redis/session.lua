-- The two ways in: `join`, once a connection, and `batch`.
-- ARGV holds the way, the process, the number of its call, the way's own arguments, and a batch's operations.

local FORMAT = 1
local LEASE_SECONDS = 2
local RENEW_SECONDS = 0.3
local MOST_TAKEN = 100

local number = tonumber(ARGV[3])

local function last_call(process)
  local entry = call('HGET', 'sayso:processes', process)
  if entry then return unpacked(entry) end
end

local function save(leaving)
  if leaving then dismiss(me) else call('HSET', 'sayso:processes', me, pack(number, now)) end
  call('HSET', 'sayso:store', 'time', time, 'serial', serial)
  seal()
end

local function others()
  local all, processes = call('HKEYS', 'sayso:processes'), {}
  for _, process in ipairs(all) do
    if process ~= me then processes[#processes + 1] = process end
  end
  return processes
end

-- If the caller has been out of touch too, it may be Redis that was away, so the others get a new lease.
local function dismiss_the_dead(own_silence)
  for _, process in ipairs(others()) do
    local its_number, heard = last_call(process)
    if own_silence > LEASE_SECONDS / 2 then
      call('HSET', 'sayso:processes', process, pack(its_number, now))
    elseif math.abs(now - heard) > LEASE_SECONDS then
      dismiss(process)
    end
  end
end

local function wake_others(streams_wait)
  if readied and streams_wait then to_wake = set_of(others()) end
  for process in pairs(to_wake) do call('PUBLISH', 'sayso:wake:' .. process, '') end
end

local function standing()
  return { store.epoch, store.began, store.history, serial, string.format('%.17g', time) }
end

local last_number, heard = last_call(me)
local silence = math.abs(now - (heard or now))

-- The earliest stores of format 1 do not say when a stream or a deposit was written. It counts as now.
local function date_what_is_undated()
  local function each(prefix, date)
    local cursor, keys = '0', nil
    repeat
      cursor, keys = unpack(call('SCAN', cursor, 'MATCH', prefix .. '*', 'COUNT', 1000))
      for _, key in ipairs(keys) do date(key, key:sub(#prefix + 1)) end
    until cursor == '0'
  end
  each('sayso:stream:', function(key)
    if call('HEXISTS', key, 'version') == 1 then call('HSETNX', key, 'written', serial) end
  end)
  each('sayso:vault:', function(key, owner)
    for _, name in ipairs(call('HKEYS', key)) do call('ZADD', 'sayso:deposited:' .. owner, 'NX', serial, name) end
  end)
end

local function join(server, witness, fresh_name, wall_time, known_time, held)
  if store.format and tonumber(store.format) > FORMAT then
    return redis.error_reply(
      'ERR the store has format ' .. store.format .. ', and this sayso reads up to ' .. FORMAT .. '. Upgrade sayso.')
  end
  -- Channels need a right of their own, and its lack should show before anything is written.
  call('PUBLISH', 'sayso:wake:', '')
  -- Only those earliest stores lack `began`.
  if store.format and not store.began and not store.shut then date_what_is_undated() end
  call('HSET', 'sayso:store', 'format', FORMAT)
  settle_epoch(server, witness, fresh_name, wall_time)
  time = math.max(time, known_time)
  dismiss_the_dead(silence)
  local wanted, kept = set_of(held), {}
  for _, stream in ipairs(held_by(me)) do
    if wanted[stream] then kept[#kept + 1] = lease_of(stream) else release(stream, true) end
  end
  call('DEL', 'sayso:news:' .. me)
  save()
  wake_others(true)
  return { standing(), last_number or false, kept }
end

-- Returns false, having done nothing, if the caller must join again.
local function batch(history, known_serial, releases, taking, shunned, leaving)
  if not last_number or tonumber(store.format) ~= FORMAT or history ~= store.history or serial < known_serial then
    return false
  end

  local first_serial, first_time = serial, time
  read_news()
  local outcomes = {}
  for i = 5, #ARGV do
    local operation = unpacked(ARGV[i])
    local ran, result, conflict, subject = pcall(operations[operation[1]], unpack(operation, 2))
    if ran then
      outcomes[i - 4] = { result or false, conflict or false, subject or false }
    else
      outcomes[i - 4] = { false, 'StoreError', type(result) == 'table' and result.err or result }
    end
  end
  for stream, may_have_read in pairs(releases) do
    if call('HGET', 'sayso:holders', stream) == me then release(stream, may_have_read) end
  end
  dismiss_the_dead(silence)
  local leases, streams_wait = take(taking and MOST_TAKEN or 0, shunned)
  -- A call that only reads costs no sync.
  if leaving or serial ~= first_serial or time ~= first_time or silence > RENEW_SECONDS then save(leaving) end
  wake_others(call('EXISTS', 'sayso:ready') == 1)
  return { standing(), outcomes, changes, leases, streams_wait, call('HGETALL', 'sayso:count:board') }
end

-- A call that was given up for lost may still arrive, after a later one.
if last_number and number <= last_number then return false end
return (ARGV[1] == 'join' and join or batch)(unpack(unpacked(ARGV[4])))
