-- KEYS: the timers. ARGV: queues, the time. A timer that is due becomes an entry of its chat's queue, in one step.
local queues = ARGV[1]
local due = redis.call('ZRANGEBYSCORE', KEYS[1], '-inf', ARGV[2], 'LIMIT', 0, 500)
for _, timer in ipairs(due) do
  local chat, body = string.match(timer, '^(%S+) (.*)$')
  push(queues, chat, body)
  redis.call('ZREM', KEYS[1], timer)
end
return #due
