-- KEYS: one limit each. ARGV: ms between sends and ms of burst, for each. Takes a turn under all, or says how long to wait.
local wait, next_free = 0, {}
for i, limit in ipairs(KEYS) do
  local free = math.max(tonumber(redis.call('GET', limit) or 0), now)
  wait = math.max(wait, free - tonumber(ARGV[2 * i]) - now)
  next_free[i] = free + tonumber(ARGV[2 * i - 1])
end
if wait == 0 then
  for i, limit in ipairs(KEYS) do
    redis.call('SET', limit, string.format('%d', next_free[i]), 'PX', next_free[i] - now)
  end
end
return wait
