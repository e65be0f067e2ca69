-- ARGV: queues, ms from now, 1 to let go meanwhile, then chat and token of each lease. One that has run out is taken up
-- again, so long as nobody else has claimed the queue.
local queues = ARGV[1]
even_if_full(queues)
for i = 4, #ARGV, 2 do
  if redis.call('HGET', queues .. ':holders', ARGV[i]) == ARGV[i + 1] then
    redis.call('ZADD', queues .. ':due', now + tonumber(ARGV[2]), ARGV[i])
    if ARGV[3] == '1' then
      redis.call('HDEL', queues .. ':holders', ARGV[i])
    end
  end
end
