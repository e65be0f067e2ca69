-- ARGV: lanes, seconds that an id is remembered, then id, chat and body of each entry.
local lanes = ARGV[1]
for i = 3, #ARGV, 3 do
  if redis.call('SET', lanes .. ':seen:' .. ARGV[i], 1, 'NX', 'EX', ARGV[2]) then
    push(lanes, ARGV[i + 1], ARGV[i + 2])
  end
end
redis.call('PUBLISH', lanes, '')
