-- KEYS: drawers. ARGV: the version of each that the caller holds. Answers 1 for one that is still current.
local answer = {}
for i, drawer in ipairs(KEYS) do
  if (redis.call('HGET', drawer, '/version') or '') == ARGV[i] then
    answer[i] = 1
  else
    answer[i] = redis.call('HGETALL', drawer)
  end
end
return answer
