-- KEYS: streams. Each is written afresh: XDEL only marks an entry, and its bytes would be copied into the store's files.
for _, stream in ipairs(KEYS) do
  local entries, lifetime = redis.call('XRANGE', stream, '-', '+'), redis.call('PTTL', stream)
  redis.call('DEL', stream)
  for _, entry in ipairs(entries) do
    redis.call('XADD', stream, entry[1], unpack(entry[2]))
  end
  if lifetime > 0 then
    redis.call('PEXPIRE', stream, lifetime)
  end
end
