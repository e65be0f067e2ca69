-- ARGV: queues, seconds that an id is remembered, then id, chat and body of each entry.
local queues = ARGV[1]
for i = 3, #ARGV, 3 do
  if redis.call('SET', queues .. ':seen:' .. ARGV[i], 1, 'NX', 'EX', ARGV[2]) then
    push(queues, ARGV[i + 1], ARGV[i + 2])
  end
end
redis.call('PUBLISH', queues, '')
