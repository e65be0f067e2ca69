-- KEYS: when all chats, and when this chat, may next be written to. ARGV: queues, ms between any two sends, ms between
-- two to this chat, ms of burst for this chat. Answers ms to wait, and 1 where a turn is booked for then. Turns are
-- booked ahead so that a thousand chats need not all ask again, but a chat that must wait anyway takes nobody's turn.
local own = tonumber(redis.call('GET', KEYS[2]) or 0)
if own - tonumber(ARGV[4]) > now then
  return {own - tonumber(ARGV[4]) - now, 0}
end
even_if_full(ARGV[1])
local turn = math.max(tonumber(redis.call('GET', KEYS[1]) or 0), now)
for i, free in ipairs({turn + tonumber(ARGV[2]), math.max(own, turn) + tonumber(ARGV[3])}) do
  redis.call('SET', KEYS[i], string.format('%d', free), 'PX', free - now)
end
return {turn - now, 1}
