-- ARGV: lanes, token, lease in ms, most lanes to take. A lane's score is when it is next free, so a lease that runs
-- out needs no cleaning up. Answers chat, entry, body, and 0 where the last holder vanished without letting go.
local lanes, claimed = ARGV[1], {}
local free = redis.call('ZRANGEBYSCORE', lanes .. ':due', '-inf', now, 'LIMIT', 0, ARGV[4])
if free[1] then
  even_if_full(lanes)
end
for _, chat in ipairs(free) do
  local entry = head(lanes, chat)
  if entry[1] then
    redis.call('ZADD', lanes .. ':due', now + tonumber(ARGV[3]), chat)
    claimed[#claimed + 1] = {chat, entry[1], entry[2], redis.call('HSET', lanes .. ':holders', chat, ARGV[2])}
  end
end
return claimed
