-- KEYS: hashes. ARGV: the version of each that the caller holds. Answers 1 for one that is still current.
local answer = {}
for i, hash in ipairs(KEYS) do
  if (redis.call('HGET', hash, '/version') or '') == ARGV[i] then
    answer[i] = 1
  else
    answer[i] = redis.call('HGETALL', hash)
  end
end
return answer
