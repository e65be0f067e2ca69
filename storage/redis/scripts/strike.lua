-- KEYS: the count of an entry's failures. ARGV: queues, seconds to keep it.
even_if_full(ARGV[1])
local strikes = redis.call('INCR', KEYS[1])
redis.call('EXPIRE', KEYS[1], ARGV[2])
return strikes
