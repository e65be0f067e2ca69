-- ARGV: lanes, token, lease in ms, most lanes to take. A lane's score is when it is next free, so a lease that runs
-- out needs no cleaning up.
local lanes, claimed = ARGV[1], {}
for _, chat in ipairs(redis.call('ZRANGEBYSCORE', lanes .. ':due', '-inf', now, 'LIMIT', 0, ARGV[4])) do
  local entry = head(lanes, chat)
  if entry[1] then
    redis.call('ZADD', lanes .. ':due', now + tonumber(ARGV[3]), chat)
    redis.call('HSET', lanes .. ':holders', chat, ARGV[2])
    claimed[#claimed + 1] = {chat, entry[1], entry[2]}
  end
end
return claimed
