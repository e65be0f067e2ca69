-- KEYS: a day's usage. ARGV: seconds to keep it, the tokens of one call, then whom it counts against.
for i = 3, #ARGV do
  redis.call('HINCRBY', KEYS[1], ARGV[i] .. ':calls', 1)
  redis.call('HINCRBY', KEYS[1], ARGV[i] .. ':tokens', ARGV[2])
end
redis.call('EXPIRE', KEYS[1], ARGV[1])
