-- ARGV: lanes. Answers how many chats are waiting, and the age in ms of the oldest entry among the first thousand.
local lanes, oldest = ARGV[1], now
for _, chat in ipairs(redis.call('ZRANGE', lanes .. ':due', 0, 999)) do
  local entry = redis.call('XRANGE', lanes .. ':lane:' .. chat, '-', '+', 'COUNT', 1)[1]
  if entry then
    oldest = math.min(oldest, tonumber(string.match(entry[1], '^%d+')))
  end
end
return {redis.call('ZCARD', lanes .. ':due'), now - oldest}
