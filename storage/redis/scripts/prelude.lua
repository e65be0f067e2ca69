-- Stands before every script. Leases go by the clock of the server, so workers need not agree on the time.
local time = redis.call('TIME')
local now = tonumber(time[1]) * 1000 + math.floor(tonumber(time[2]) / 1000)

local function holds(lanes, chat, token)
  return redis.call('HGET', lanes .. ':holders', chat) == token
    and tonumber(redis.call('ZSCORE', lanes .. ':due', chat) or 0) > now
end

-- Redis stops a script for lack of memory only at its first write, and never at a DEL. Work that was accepted must go
-- on past maxmemory, or a queue that had filled the memory could never be emptied.
local function even_if_full(lanes)
  redis.call('DEL', lanes .. ':nothing')
end

local function push(lanes, chat, body)
  redis.call('XADD', lanes .. ':lane:' .. chat, '*', 'body', body)
  redis.call('ZADD', lanes .. ':due', 'NX', now, chat)
end

-- The id and body of a lane's first entry. An empty lane is given up.
local function head(lanes, chat)
  local lane = lanes .. ':lane:' .. chat
  local entry = redis.call('XRANGE', lane, '-', '+', 'COUNT', 1)[1]
  if entry then
    return {entry[1], entry[2][2]}
  end
  redis.call('DEL', lane)
  redis.call('ZREM', lanes .. ':due', chat)
  redis.call('HDEL', lanes .. ':holders', chat)
  return {}
end
