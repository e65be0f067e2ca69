-- ARGV: queues. Answers how many chats are waiting, and the age in ms of the oldest entry among the first thousand.
local queues, oldest = ARGV[1], now
for _, chat in ipairs(redis.call('ZRANGE', queues .. ':due', 0, 999)) do
  local entry = redis.call('XRANGE', queues .. ':lane:' .. chat, '-', '+', 'COUNT', 1)[1]
  if entry then
    oldest = math.min(oldest, tonumber(string.match(entry[1], '^%d+')))
  end
end
return {redis.call('ZCARD', queues .. ':due'), now - oldest}
