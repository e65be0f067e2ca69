-- KEYS: the drawers that were read. ARGV: lanes, chat, token and entry of the lease (empty for none), the version of
-- each drawer, then the commands, each after its length. Everything is checked before anything is written.
local lanes, chat, token, entry = ARGV[1], ARGV[2], ARGV[3], ARGV[4]
local lane = lanes .. ':lane:' .. chat
if lanes ~= '' and not (holds(lanes, chat, token) and redis.call('XRANGE', lane, entry, entry)[1]) then
  return 'lost'
end
for i, drawer in ipairs(KEYS) do
  if (redis.call('HGET', drawer, '/version') or '') ~= ARGV[4 + i] then
    return 'conflict'
  end
end

if lanes ~= '' then
  even_if_full(lanes)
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

if lanes == '' then
  return {}
end
redis.call('XDEL', lane, entry)
return head(lanes, chat)
