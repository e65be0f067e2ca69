-- ARGV: queues, token, lease in ms, most queues to take. A queue's score is when it is next free, so a lease that runs
-- out needs no cleaning up. Answers chat, entry, body, and 0 where the last holder vanished without letting go.
local queues, claimed = ARGV[1], {}
local free = redis.call('ZRANGEBYSCORE', queues .. ':due', '-inf', now, 'LIMIT', 0, ARGV[4])
if free[1] then
  even_if_full(queues)
end
for _, chat in ipairs(free) do
  local entry = head(queues, chat)
  if entry[1] then
    redis.call('ZADD', queues .. ':due', now + tonumber(ARGV[3]), chat)
    claimed[#claimed + 1] = {chat, entry[1], entry[2], redis.call('HSET', queues .. ':holders', chat, ARGV[2])}
  end
end
return claimed
