-- ARGV: lanes, ms from now, 1 to let go meanwhile, then chat and token of each lease.
local lanes = ARGV[1]
for i = 4, #ARGV, 2 do
  if holds(lanes, ARGV[i], ARGV[i + 1]) then
    redis.call('ZADD', lanes .. ':due', now + tonumber(ARGV[2]), ARGV[i])
    if ARGV[3] == '1' then
      redis.call('HDEL', lanes .. ':holders', ARGV[i])
    end
  end
end
