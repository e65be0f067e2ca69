-- Stands before every script. Leases go by the clock of the server, so workers need not agree on the time.
local time = redis.call('TIME')
local now = tonumber(time[1]) * 1000 + math.floor(tonumber(time[2]) / 1000)

local function holds(queues, chat, token)
  return redis.call('HGET', queues .. ':holders', chat) == token
    and tonumber(redis.call('ZSCORE', queues .. ':due', chat) or 0) > now
end

-- Redis stops a script for lack of memory only at its first write, and never at a DEL. Work that was accepted must go
-- on past maxmemory, or a queue that had filled the memory could never be emptied.
local function even_if_full(queues)
  redis.call('DEL', queues .. ':nothing')
end

local function push(queues, chat, body)
  redis.call('XADD', queues .. ':lane:' .. chat, '*', 'body', body)
  redis.call('ZADD', queues .. ':due', 'NX', now, chat)
end

-- The id and body of a queue's first entry. An empty queue is given up.
local function head(queues, chat)
  local queue = queues .. ':lane:' .. chat
  local entry = redis.call('XRANGE', queue, '-', '+', 'COUNT', 1)[1]
  if entry then
    return {entry[1], entry[2][2]}
  end
  redis.call('DEL', queue)
  redis.call('ZREM', queues .. ':due', chat)
  redis.call('HDEL', queues .. ':holders', chat)
  return {}
end
