"""The store in one Redis database, for any number of processes.

Mail is a hash a stream, not a Redis Stream with a consumer group. A group deals out single entries, whereas a worker
must hold a whole stream, consume its mail by id in any order, and know inside a commit that none is left. So the
streams with mail and no worker wait in a sorted set, and a hash names each one's holder. The journal, which is only
added to and read in order, is a Redis Stream.

A process sends all that it has gathered as one call of one script. A pipeline of calls would cost a reply each to
parse, and a sync for each part of it that Redis happened to read at once.

Every key starts with `sayso:`.

    store           hash        format, time, serial, epoch and what epoch.lua needs
    histories       hash        an earlier history -> the serial at which it ended
    processes       hash        process -> the number of its last call, and when that came
    ready           sorted set  the streams with mail and no holder, longest waiting first
    holders         hash        stream -> process
    news:PROCESS    list        the mail that others have posted to, or consumed from, the streams that it holds
    stream:STREAM   hash        written, version, commit, owner, state, and up to which serial mail may have been read
    mail:STREAM     hash        id -> serial, body
    accepted        sorted set  ids, by time
    journal         stream      run and body, by serial
    run:RUN         sorted set  the serials of its entries
    record:KEY      hash        version, body, terms
    index:INDEX     sorted set  term, NUL, key
    vault:OWNER     hash        key -> body
    deposited:OWNER sorted set  the same keys, by the serial at which they were written
    owned:OWNER     set         the streams whose state is theirs
    due             sorted set  timers, by time
    timers          hash        timer -> stream, mail id, body
    copy:rows       list        during a backup, what has changed since it began, as it was
    copy:accepted   set         during a backup, the ids that have been accepted since it began
"""
