-- Whether the database may have lost commits.
--
-- A history is the commits of one epoch during one life of the server. A process bears witness to the history and
-- the serial that it last saw. A serial alone would not do: after a loss, others may have counted past it again.

local FORSAKEN = -1 -- The end of every history of an earlier epoch, whose losses have been allowed for.

-- The seal is in the append-only file, but not in memory, a snapshot or a replica. So it is found only by a server that
-- has loaded that file. A rewrite of the file drops it, which is why every call that writes renews it.
local function seal()
  redis.set_repl(redis.REPL_AOF)
  call('SET', 'sayso:seal', store.history)
  redis.set_repl(redis.REPL_REPLICA)
  call('DEL', 'sayso:seal')
  redis.set_repl(redis.REPL_ALL)
end

local function settle_epoch(server, witness, fresh_name, now)
  if store.shut then error({ err = 'ERR ' .. store.shut }) end
  local restarted = server.run ~= store.run
  local lost = restarted and call('GET', 'sayso:seal') ~= store.history
    or server.promoted and server.replication ~= store.replication
  local began = tonumber(store.began) or 0
  if witness then
    local ended = witness.history == store.history and serial
      or tonumber(call('HGET', 'sayso:histories', witness.history))
    if ended == FORSAKEN then
      began = math.max(began, witness.alive)
    elseif not ended or ended < witness.serial then
      lost = true
    end
    lost = lost or witness.copied
  end

  if store.history and (lost or restarted) then call('HSET', 'sayso:histories', store.history, serial) end
  if lost or restarted then store.history = fresh_name end
  if lost then
    if store.epoch or witness then began = math.max(began, now) end
    if witness then
      call('HSET', 'sayso:histories', witness.history, FORSAKEN)
      -- Versions and cursors that were handed out in the lost past must not come round again.
      serial = math.max(serial, witness.serial)
    end
    for _, history in ipairs(call('HKEYS', 'sayso:histories')) do call('HSET', 'sayso:histories', history, FORSAKEN) end
    for _, process in ipairs(call('HKEYS', 'sayso:processes')) do dismiss(process) end
    store.epoch, store.read = fresh_name, serial
  end
  store.began = string.format('%.17g', began)
  call('HSET', 'sayso:store', 'run', server.run, 'replication', server.replication, 'history', store.history,
    'epoch', store.epoch, 'began', store.began, 'read', store.read)
end
