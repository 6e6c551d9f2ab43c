-- The port's operations. Each returns its result, or false, the name of a conflict and its subject.
-- Redis undoes nothing when a script fails, so each checks everything before its first write.

local operations = {}

local function stream_row(stream)
  local head = call('HMGET', 'sayso:stream:' .. stream, 'written', 'version', 'commit', 'owner', 'state')
  return head[1] and { 'streams', stream, tonumber(head[1]), head[5], tonumber(head[2]), head[3] or '', head[4] or '' }
end

local function record_row(key)
  local record = call('HMGET', 'sayso:record:' .. key, 'version', 'body', 'terms')
  return record[1] and { 'records', key, tonumber(record[1]), record[2], unpacked(record[3]) }
end

local function vault_row(key, owner)
  local written = call('ZSCORE', 'sayso:deposited:' .. owner, key)
  return written and { 'vault', key, tonumber(written), call('HGET', 'sayso:vault:' .. owner, key), owner }
end

local function end_copy()
  store.copy = nil
  call('HDEL', 'sayso:store', 'copy', 'copy_serial', 'copy_until')
  call('UNLINK', 'sayso:copy:rows', 'sayso:copy:accepted')
end

-- A backup reads the store bit by bit, as it was at one serial. One that has stopped asking is given up.
local function is_copying()
  if store.copy and now > tonumber(store.copy_until) then end_copy() end
  return store.copy
end

-- What a backup may not have read yet is put aside for it before it changes.
local function preserve(row_of, ...)
  local row = is_copying() and row_of(...)
  if row and row[3] <= tonumber(store.copy_serial) then call('RPUSH', 'sayso:copy:rows', pack(row)) end
end

function operations.accept(stream, id, body, at, forgotten)
  local earlier = call('ZSCORE', 'sayso:accepted', id)
  if earlier and tonumber(earlier) > forgotten then return false end
  call('ZADD', 'sayso:accepted', at, id)
  if is_copying() then call('SADD', 'sayso:copy:accepted', id) end
  post(stream, id, body)
  return true
end

local function has_other_mail(stream, ids)
  local consumed = set_of(ids)
  for _, id in ipairs(call('HKEYS', 'sayso:mail:' .. stream)) do
    if not consumed[id] then return true end
  end
  return false
end

local function put(key, body, terms, version)
  preserve(record_row, key)
  local record = 'sayso:record:' .. key
  local earlier = call('HGET', record, 'terms')
  for _, term in ipairs(earlier and unpacked(earlier) or {}) do
    call('ZREM', 'sayso:index:' .. term[1], term[2] .. '\0' .. key)
  end
  if not body then return call('DEL', record) end
  call('HSET', record, 'version', version or next_serial(), 'body', body, 'terms', pack(terms))
  for _, term in ipairs(terms) do call('ZADD', 'sayso:index:' .. term[1], 0, term[2] .. '\0' .. key) end
end

local function deposit(owner, key, body, written)
  preserve(vault_row, key, owner)
  call('HSET', 'sayso:vault:' .. owner, key, body)
  call('ZADD', 'sayso:deposited:' .. owner, written, key)
end

local function append(run, body, position)
  call('XADD', 'sayso:journal', position .. '-0', 'run', run, 'body', body)
  call('ZADD', 'sayso:run:' .. run, position, position .. '-0')
end

local function set_timer(timer)
  call('ZADD', 'sayso:due', timer[2], timer[1])
  call('HSET', 'sayso:timers', timer[1], pack(unpack(timer, 3)))
end

local function set_head(stream, version, id, owner, state, written, last_owner)
  local head = 'sayso:stream:' .. stream
  preserve(stream_row, stream)
  if state then
    call('HSET', head, 'written', written, 'version', version, 'commit', id, 'owner', owner, 'state', state)
  else
    call('HSET', head, 'written', written, 'version', version, 'commit', id, 'owner', owner)
    call('HDEL', head, 'state')
  end
  if owner ~= last_owner then
    if last_owner then call('SREM', 'sayso:owned:' .. last_owner, stream) end
    call('SADD', 'sayso:owned:' .. owner, stream)
  end
end

function operations.commit(id, stream, version, at, state, owner, quiet, deadline, parts)
  local consumed, journal, puts, vault, posts, cancel, timers = unpack(parts)
  local head = 'sayso:stream:' .. stream
  local stands_at, last_commit, last_owner = unpack(call('HMGET', head, 'version', 'commit', 'owner'))
  if last_commit == id then return end
  if (tonumber(stands_at) or 0) ~= version then return false, 'StaleStream', stream end
  if quiet and has_other_mail(stream, consumed) then return false, 'UnreadMail', stream end
  time = math.max(time, at)
  if deadline and time >= deadline then return false, 'PastDeadline', stream end
  for _, each in ipairs(puts) do
    local key, expected = each[1], each[4]
    if expected and expected ~= (tonumber(call('HGET', 'sayso:record:' .. key, 'version')) or 0) then
      return false, 'StaleRecord', key
    end
  end
  for _, timer in ipairs(timers) do
    if timer[2] ~= timer[2] then error('the time of timer ' .. timer[1] .. ' is not a number', 0) end
  end

  set_head(stream, version + 1, id, owner, state, next_serial(), last_owner)
  consume(stream, consumed)
  for _, entry in ipairs(journal) do append(entry[1], entry[2], next_serial()) end
  for _, each in ipairs(puts) do put(each[1], each[2], each[3]) end
  for _, each in ipairs(vault) do deposit(each[1], each[2], each[3], serial) end
  for _, each in ipairs(posts) do post(unpack(each)) end
  for _, timer in ipairs(cancel) do
    if call('ZREM', 'sayso:due', timer) == 1 then call('HDEL', 'sayso:timers', timer) end
  end
  for _, timer in ipairs(timers) do set_timer(timer) end
end

function operations.fire(now)
  time = math.max(time, now)
  for _, timer in ipairs(call('ZRANGE', 'sayso:due', '-inf', time, 'BYSCORE')) do
    post(unpacked(call('HGET', 'sayso:timers', timer)))
    call('HDEL', 'sayso:timers', timer)
    call('ZREM', 'sayso:due', timer)
  end
end

function operations.erase(owner)
  next_serial()
  for _, stream in ipairs(call('SMEMBERS', 'sayso:owned:' .. owner)) do
    local head = 'sayso:stream:' .. stream
    preserve(stream_row, stream)
    -- The version moves on, so that a worker in mid-turn cannot write the old state back.
    call('HSET', head, 'written', serial, 'version', call('HGET', head, 'version') + 1)
    call('HDEL', head, 'commit', 'owner', 'state')
  end
  for _, key in ipairs(is_copying() and call('HKEYS', 'sayso:vault:' .. owner) or {}) do
    preserve(vault_row, key, owner)
  end
  call('DEL', 'sayso:vault:' .. owner, 'sayso:deposited:' .. owner, 'sayso:owned:' .. owner)
end

local SURVEYED = { streams = 'sayso:stream:', records = 'sayso:record:', vault = 'sayso:deposited:' }

-- A deposit comes without its body, which may be a large file.
function operations.survey(part, cursor, latest)
  local prefix, rows = SURVEYED[part], {}
  local next_cursor, keys = unpack(call('SCAN', cursor, 'MATCH', prefix .. '*', 'COUNT', 1000))
  for _, key in ipairs(keys) do
    local name = key:sub(#prefix + 1)
    if part == 'vault' then
      local found = call('ZRANGE', key, '-inf', latest or '+inf', 'BYSCORE', 'WITHSCORES')
      for i = 1, #found, 2 do rows[#rows + 1] = { part, found[i], tonumber(found[i + 1]), false, name } end
    else
      local row = (part == 'streams' and stream_row or record_row)(name)
      if row and row[3] <= (latest or serial) then rows[#rows + 1] = row end
    end
  end
  return { rows, next_cursor }
end

local discards = {}

function discards.streams(stream, written)
  local head = 'sayso:stream:' .. stream
  local stands_at, owner = unpack(call('HMGET', head, 'written', 'owner'))
  if tonumber(stands_at) ~= written or call('EXISTS', 'sayso:mail:' .. stream) == 1 then return end
  if owner then call('SREM', 'sayso:owned:' .. owner, stream) end
  call('DEL', head)
end

function discards.records(key, written)
  if tonumber(call('HGET', 'sayso:record:' .. key, 'version')) == written then put(key, false) end
end

function discards.vault(key, written, owner)
  if tonumber(call('ZSCORE', 'sayso:deposited:' .. owner, key)) ~= written then return end
  call('HDEL', 'sayso:vault:' .. owner, key)
  call('ZREM', 'sayso:deposited:' .. owner, key)
end

function discards.journal(run, position)
  call('XDEL', 'sayso:journal', position .. '-0')
  call('ZREM', 'sayso:run:' .. run, position .. '-0')
end

function operations.discard(things)
  if is_copying() then return false, 'StoreError', 'A backup is under way, so nothing is deleted just now.' end
  next_serial()
  for _, each in ipairs(things) do discards[each[1]](unpack(each, 2)) end
end

function operations.forget_accepted(latest)
  if call('ZREMRANGEBYSCORE', 'sayso:accepted', '-inf', latest) > 0 then next_serial() end
end

function operations.unread(stream)
  return lease_of(stream)[4]
end

function operations.backlog()
  local streams = call('ZRANGE', 'sayso:ready', 0, -1)
  for _, stream in ipairs(call('HKEYS', 'sayso:holders')) do
    if call('EXISTS', 'sayso:mail:' .. stream) == 1 then streams[#streams + 1] = stream end
  end
  return streams
end

function operations.next_due()
  return call('ZRANGE', 'sayso:due', 0, 0, 'WITHSCORES')[2]
end

function operations.get(key)
  local version, body = unpack(call('HMGET', 'sayso:record:' .. key, 'version', 'body'))
  return version and { tonumber(version), body }
end

function operations.scan(index, prefix, cursor, limit, reverse)
  -- No byte of UTF-8 is as high as 255.
  local from, to, order = '[' .. prefix, '(' .. prefix .. '\255', 'ZRANGEBYLEX'
  if reverse then from, to, order = to, from, 'ZREVRANGEBYLEX' end
  if cursor ~= '' then from = '(' .. cursor end
  local records = {}
  for i, place in ipairs(call(order, 'sayso:index:' .. index, from, to, 'LIMIT', 0, limit)) do
    local key = place:sub(place:find('\0', 1, true) + 1)
    records[i] = { key, place, unpack(operations.get(key)) }
  end
  return records
end

function operations.tail(after, run, limit)
  if not run then return call('XRANGE', 'sayso:journal', after .. '-1', '+', 'COUNT', limit) or {} end
  local entries = {}
  for i, id in ipairs(call('ZRANGE', 'sayso:run:' .. run, '(' .. after, '+inf', 'BYSCORE', 'LIMIT', 0, limit)) do
    entries[i] = call('XRANGE', 'sayso:journal', id, id)[1]
  end
  return entries
end

function operations.head()
  local last = call('XREVRANGE', 'sayso:journal', '+', '-', 'COUNT', 1)[1]
  return last and last[1]
end

function operations.reveal(owner, key)
  return call('HGET', 'sayso:vault:' .. owner, key)
end
