-- KEYS: two that never exist, so nothing reaches the disk. It needs what every turn needs: scripts, keys in different
-- cluster slots, leave to write, and channels. Replicas are sent the PUBLISH, so they have something to confirm.
redis.call('SET', KEYS[1], '', 'XX')
redis.call('PUBLISH', KEYS[2], '')
