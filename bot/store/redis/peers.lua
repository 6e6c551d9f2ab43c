-- Leases by name, and the counts that replicas keep together.

function operations.hold(name)
  if call('HSETNX', 'sayso:holders', name, me) == 0 then return false end
  next_serial()
  return true
end

-- A count is not worth a sync, so it goes to neither the append-only file nor a replica.
local function in_memory(operation)
  return function(...)
    redis.set_repl(redis.REPL_NONE)
    local ran, result = pcall(operation, ...)
    redis.set_repl(redis.REPL_ALL)
    if not ran then error(result, 0) end
    return result
  end
end

local function exactly(number)
  return string.format('%.17g', number)
end

local function milliseconds(seconds)
  return math.ceil(math.min(seconds, 1e9) * 1000) + 1
end

-- The seconds until a bucket is full again.
local function owed(key)
  return math.max(0, (tonumber(call('GET', 'sayso:count:' .. key)) or 0) - now)
end

local function owe(key, seconds)
  call('SET', 'sayso:count:' .. key, now + seconds, 'PX', milliseconds(seconds))
end

operations.draw = in_memory(function(buckets)
  local calls, reply = {}, { 1 }
  for _, bucket in ipairs(buckets) do
    local key, burst, every = unpack(bucket)
    calls[key] = (calls[key] or 0) + 1
    -- A time of day has no digits for less than a microsecond.
    if owed(key) > math.max(0, burst - calls[key]) * every + 1e-5 then reply[1] = 0 end
  end
  for _, bucket in ipairs(reply[1] == 1 and buckets or {}) do owe(bucket[1], owed(bucket[1]) + bucket[3]) end
  for i, bucket in ipairs(buckets) do reply[i + 1] = exactly(owed(bucket[1])) end
  return reply
end)

operations.empty = in_memory(function(key, seconds)
  if seconds > owed(key) then owe(key, seconds) end
end)

operations.call = in_memory(function(key, at, most, per)
  key = 'sayso:count:' .. key
  local oldest = tonumber(call('LINDEX', key, most - 1))
  if oldest and at < oldest + per then return exactly(oldest + per) end
  call('LPUSH', key, at)
  call('LTRIM', key, 0, most - 1)
  call('PEXPIRE', key, milliseconds(per))
end)

operations.admit = in_memory(function(key, id, at, most, per)
  key = 'sayso:count:' .. key
  -- No id is empty.
  local start = tonumber(call('HGET', key, ''))
  if not start or math.abs(at - start) >= per then
    start = at
    call('DEL', key)
    call('HSET', key, '', start)
    call('PEXPIRE', key, milliseconds(2 * per))
  end
  if call('HLEN', key) <= most then call('HSET', key, id, 1) end
  if call('HEXISTS', key, id) == 0 then return exactly(start + per) end
end)

operations.spend = in_memory(function(key, day, amount)
  key = 'sayso:count:' .. key
  if day > (tonumber(call('HGET', key, 'day')) or -1) then call('HSET', key, 'day', day, 'sum', 0) end
  return call('HINCRBY', key, 'sum', amount)
end)

operations.swap = in_memory(function(key, seen, value)
  if seen and seen ~= (call('HGET', 'sayso:count:board', key) or '') then return false end
  if value == '' then call('HDEL', 'sayso:count:board', key) else call('HSET', 'sayso:count:board', key, value) end
  return true
end)
