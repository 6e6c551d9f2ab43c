-- The way in for backups, restores and moves. Its caller is not one of the store's processes, and changes no epoch.
-- ARGV holds 'transfer', nothing, 0, and the name of a step with its arguments.

if ARGV[1] == 'transfer' then
  local FORMAT = 1
  local SILENT_SECONDS = 2.5 -- Longer than a lease.
  local COPY_SECONDS = 60
  local PAGE, PAGE_BYTES = 200, 2 ^ 22

  local steps, reads = {}, {}

  local function refuse(cause) error({ err = 'ERR ' .. cause }) end

  local function processes()
    local alive = 0
    for _, entry in ipairs(call('HVALS', 'sayso:processes')) do
      if math.abs(now - select(2, unpacked(entry))) <= SILENT_SECONDS then alive = alive + 1 end
    end
    return alive
  end

  local function shut(reason, move)
    if processes() > 0 then refuse('a sayso has begun to use it') end
    call('HSET', 'sayso:store', 'shut', reason, 'move', move)
    -- One that was only paused must now join again, and is refused.
    call('DEL', 'sayso:processes')
  end

  function steps.standing()
    return { serial, store.shut or '', store.move or '', processes() }
  end

  function steps.leave(reason, move, copied)
    if serial ~= copied then refuse('it has changed since it was copied') end
    shut(reason, move)
  end

  -- Mail and timers are only what is pending, so they are read at once.
  function steps.begin_copy(token)
    if is_copying() then refuse('another backup is under way, or was cut short in the last minute') end
    call('HSET', 'sayso:store', 'copy', token, 'copy_serial', serial, 'copy_until', now + COPY_SECONDS)
    local rows = {}
    for _, stream in ipairs(operations.backlog()) do
      for _, mail in ipairs(lease_of(stream)[4]) do rows[#rows + 1] = { 'mail', stream, mail[2], mail[3] } end
    end
    local due = call('ZRANGE', 'sayso:due', 0, -1, 'WITHSCORES')
    for i = 1, #due, 2 do
      local stream, _, body = unpacked(call('HGET', 'sayso:timers', due[i]))
      rows[#rows + 1] = { 'timer', due[i], due[i + 1], stream, body }
    end
    return { { serial, string.format('%.17g', time), store.epoch or '', store.began or '0' }, rows, store.history }
  end

  function steps.copy(token, history, read, ...)
    if store.copy ~= token or store.history ~= history then
      refuse('the backup was interrupted, by a restart or by a pause of over a minute')
    end
    if tonumber(store.copy_until) < now + COPY_SECONDS - 1 then
      call('HSET', 'sayso:store', 'copy_until', now + COPY_SECONDS)
    end
    return reads[read](tonumber(store.copy_serial), ...)
  end

  function steps.end_copy(token)
    if store.copy == token then end_copy() end
  end

  function reads.survey(latest, cursor, part)
    return operations.survey(part, cursor, latest)
  end

  -- Also returns how many of them it has dealt with.
  function reads.deposits(latest, wanted)
    local rows, size = {}, 0
    for i, each in ipairs(wanted) do
      local row = vault_row(unpack(each))
      if row and row[3] <= latest then rows[#rows + 1], size = row, size + #row[4] end
      if size > PAGE_BYTES then return { rows, i } end
    end
    return { rows, #wanted }
  end

  function reads.journal(latest, cursor)
    local rows, last = {}, '0'
    for i, entry in ipairs(call('XRANGE', 'sayso:journal', cursor .. '-1', latest .. '-1', 'COUNT', PAGE) or {}) do
      last = entry[1]:sub(1, -3)
      rows[i] = { 'journal', entry[2][2], tonumber(last), entry[2][4] }
    end
    return { rows, last }
  end

  function reads.accepted(_, cursor)
    local rows, next_cursor, found = {}, unpack(call('ZSCAN', 'sayso:accepted', cursor, 'COUNT', 5 * PAGE))
    for i = 1, #found, 2 do
      if call('SISMEMBER', 'sayso:copy:accepted', found[i]) == 0 then
        rows[#rows + 1] = { 'accepted', found[i], found[i + 1] }
      end
    end
    return { rows, next_cursor }
  end

  function reads.preserved(_, cursor)
    local rows, size, from = {}, 0, tonumber(cursor)
    while #rows < PAGE and size < PAGE_BYTES do
      local row = call('LINDEX', 'sayso:copy:rows', from + #rows)
      if not row then return { rows, '0' } end
      rows[#rows + 1], size = unpacked(row), size + #row
    end
    return { rows, tostring(from + #rows) }
  end

  function steps.begin_load(reason, move, found)
    if serial ~= found then refuse('a sayso has just used it') end
    shut(reason, move)
    end_copy()
  end

  local function check_loading(move)
    if store.move ~= move then refuse('another restore or move has taken it over') end
  end

  function steps.wipe(move, cursor)
    check_loading(move)
    local next_cursor, keys = unpack(call('SCAN', cursor, 'MATCH', 'sayso:*', 'COUNT', 5 * PAGE))
    for _, key in ipairs(keys) do
      if key ~= 'sayso:store' then call('UNLINK', key) end
    end
    return next_cursor
  end

  function steps.load(move, copied, rows)
    check_loading(move)
    local loads = { streams = set_head, records = put, vault = deposit, journal = append, mail = post }
    function loads.timer(...) set_timer({ ... }) end
    function loads.accepted(id, at) call('ZADD', 'sayso:accepted', at, id) end
    serial = math.max(serial, copied)
    for _, row in ipairs(rows) do loads[row[1]](unpack(row, 2)) end
    call('HSET', 'sayso:store', 'serial', serial)
  end

  function steps.end_load(move, server, history, epoch, began, store_time)
    check_loading(move)
    store.history = history
    call('HSET', 'sayso:store', 'format', FORMAT, 'time', store_time, 'read', serial, 'epoch', epoch, 'began', began,
      'history', history, 'run', server.run, 'replication', server.replication)
    seal()
  end

  function steps.open(move)
    check_loading(move)
    call('HDEL', 'sayso:store', 'shut', 'move')
  end

  if store.format and tonumber(store.format) > FORMAT then
    refuse('the store has format ' .. store.format .. ', and this sayso reads up to ' .. FORMAT .. '. Upgrade sayso')
  end
  local step = unpacked(ARGV[4])
  return steps[step[1]](unpack(step, 2))
end

