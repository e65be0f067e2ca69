-- KEYS: a chat's memories and their index. ARGV: how many to return, then for each term the number of its word in the
-- question, the term and its worth. Answers the best by BM25, each as its memory, its score and the words it matched.
local total = redis.call('HLEN', KEYS[1])
if total == 0 then
  return {}
end

-- One string, searched once a term: a few milliseconds for years of talk, and a tenth of the room of an index by term.
local lines = redis.call('LRANGE', KEYS[2], 0, -1)
table.sort(lines) -- an id begins with its time
local text, terms = table.concat(lines, ' '), {}
for at = 2, #ARGV, 3 do
  local sought, postings, line, line_end = ARGV[at + 1] .. '=', {}, 0, 0
  local from, to = string.find(text, sought, 1, true)
  while from do
    if string.byte(text, from - 1) == 32 then -- not the tail of a longer term
      while line_end < from do
        line = line + 1
        line_end = line_end + #lines[line] + 1
      end
      postings[#postings + 1] = {line, to}
    end
    from, to = string.find(text, sought, to, true)
  end
  local count = #postings
  if count > 0 then
    local rarity = math.log(1 + (math.max(total - count, 0) + 0.5) / (count + 0.5))
    terms[#terms + 1] = {word = tonumber(ARGV[at]), postings = postings, count = count, worth = ARGV[at + 2] * rarity}
  end
end
table.sort(terms, function(a, b) return a.count < b.count end)

-- The rarest terms count everywhere, and the commonest only at their newest.
local budget, fewest = 400, 20
local scores, matched, ids, by_word = {}, {}, {}, {}
for _, term in ipairs(terms) do
  local most = 2 * term.count > total and fewest or math.max(budget, fewest)
  budget = budget - math.min(most, term.count)
  by_word[term.word] = by_word[term.word] or {}
  local best = by_word[term.word]
  for at = term.count, math.max(1, term.count - most + 1), -1 do
    local line, to = unpack(term.postings[at])
    local id, score = string.match(lines[line], '%S+'), term.worth * (string.match(text, '^%d+', to + 1) or 16)
    if not scores[id] then
      scores[id], matched[id], ids[#ids + 1] = 0, 0, id
    end
    if not best[id] then
      best[id], matched[id] = 0, matched[id] + 2 ^ term.word
    end
    if score > best[id] then -- a word counts once, by the best of its terms
      scores[id], best[id] = scores[id] + score - best[id], score
    end
  end
end

local wanted, top = tonumber(ARGV[1]), {}
for _, id in ipairs(ids) do
  local at = #top
  while at > 0 and scores[top[at]] < scores[id] do
    at = at - 1
  end
  if at < wanted then
    table.insert(top, at + 1, id)
    top[wanted + 1] = nil
  end
end

local answer = {}
for place, id in ipairs(top) do
  answer[place] = {redis.call('HGET', KEYS[1], id), math.floor(scores[id] * 1000), math.floor(matched[id])}
end
return answer
