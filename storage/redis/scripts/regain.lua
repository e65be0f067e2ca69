-- ARGV: lanes, chat, token, entry, lease in ms. Answers 1, and renews the lease, where the entry is still the caller's.
local lanes, chat = ARGV[1], ARGV[2]
if redis.call('HGET', lanes .. ':holders', chat) ~= ARGV[3] or head(lanes, chat)[1] ~= ARGV[4] then
  return 0
end
even_if_full(lanes)
redis.call('ZADD', lanes .. ':due', now + tonumber(ARGV[5]), chat)
return 1
