-- KEYS: what was set aside. ARGV: the id of an entry, its queues, chat and body. Queues it once, however often asked.
if redis.call('XDEL', KEYS[1], ARGV[1]) == 0 then
  return 0
end
push(ARGV[2], ARGV[3], ARGV[4])
return 1
