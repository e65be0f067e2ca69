-- ARGV: queues, chat, token, entry, lease in ms. Answers 1, and renews the lease, where the entry is still the caller's.
local queues, chat = ARGV[1], ARGV[2]
if redis.call('HGET', queues .. ':holders', chat) ~= ARGV[3] or head(queues, chat)[1] ~= ARGV[4] then
  return 0
end
even_if_full(queues)
redis.call('ZADD', queues .. ':due', now + tonumber(ARGV[5]), chat)
return 1
