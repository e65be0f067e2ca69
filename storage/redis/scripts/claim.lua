-- ARGV: queues, the caller, a token that begins with that, lease in ms, most queues to take. A queue's score is when it
-- is next free, so a lease that runs out needs no cleaning up. One that was the caller's own keeps its token: a process
-- that was frozen may still be at work on it. Answers chat, token, entry, body, 0 where the last holder never let go,
-- and the time.
local queues, claimed = ARGV[1], {}
local free = redis.call('ZRANGEBYSCORE', queues .. ':due', '-inf', now, 'LIMIT', 0, ARGV[5])
if free[1] then
  even_if_full(queues)
end
for _, chat in ipairs(free) do
  local entry = head(queues, chat)
  if entry[1] then
    local last = redis.call('HGET', queues .. ':holders', chat) or ''
    local token = string.sub(last, 1, #ARGV[2]) == ARGV[2] and last or ARGV[3]
    redis.call('ZADD', queues .. ':due', now + tonumber(ARGV[4]), chat)
    claimed[#claimed + 1] = {chat, token, entry[1], entry[2], redis.call('HSET', queues .. ':holders', chat, token), now}
  end
end
return claimed
