#!lua flags=no-writes
-- ARGV: the pattern of our keys. One script, so that it sees one moment; the flag lets it run on a full server.
local readers = {
  string = {'GET'}, hash = {'HGETALL'}, set = {'SMEMBERS'},
  list = {'LRANGE', 0, -1}, zset = {'ZRANGE', 0, -1, 'WITHSCORES'}, stream = {'XRANGE', '-', '+'},
}
local records = {}
for _, name in ipairs(redis.call('KEYS', ARGV[1])) do
  local kind = redis.call('TYPE', name)['ok']
  local reader = readers[kind]
  if reader then
    records[#records + 1] = {name, kind, redis.call('PTTL', name), redis.call(reader[1], name, unpack(reader, 2))}
  end
end
return records
