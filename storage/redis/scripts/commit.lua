-- KEYS: the hashes that were read. ARGV: queues, chat, token and entry of the lease (empty for none), the version of
-- each hash, then the commands, each after its length. Everything is checked before anything is written.
local queues, chat, token, entry = ARGV[1], ARGV[2], ARGV[3], ARGV[4]
local queue = queues .. ':lane:' .. chat
if queues ~= '' and not (holds(queues, chat, token) and redis.call('XRANGE', queue, entry, entry)[1]) then
  return 'lost'
end
for i, hash in ipairs(KEYS) do
  if (redis.call('HGET', hash, '/version') or '') ~= ARGV[4 + i] then
    return 'conflict'
  end
end

if queues ~= '' then
  even_if_full(queues)
end
local at = 5 + #KEYS
while at <= #ARGV do
  local length = tonumber(ARGV[at])
  if ARGV[at + 1] == 'PUSH' then
    push(ARGV[at + 2], ARGV[at + 3], ARGV[at + 4])
  else
    redis.call(unpack(ARGV, at + 1, at + length))
  end
  at = at + length + 1
end

if queues == '' then
  return {}
end
redis.call('XDEL', queue, entry)
return head(queues, chat)
