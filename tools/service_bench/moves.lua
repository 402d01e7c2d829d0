-- For wrk, with one connection a thread: plays both seats of Morris games of up to 60 plies.
local id, tokens, ply, move

function request()
  if not id then
    return wrk.format("POST", "/v1/games", nil, '{"game": "morris", "seats": [{}, {}]}')
  end
  local body = string.format('{"ply": %d, "move": "%s"}', ply, move)
  return wrk.format("POST", "/v1/games/" .. id .. "/moves", { ["Seat-Token"] = tokens[ply % 2 + 1] }, body)
end

function response(status, _, body)
  if status == 201 then
    id = body:match('"id":"(%x+)"')
    tokens = { body:match('"seat_tokens":%["(%x+)","(%x+)"') }
  end
  ply = tonumber(body:match('"ply":(%d+)'))
  move = body:match('"legal_moves":%["([^"]+)"')
  if not move or ply >= 60 then
    id = nil
  end
end
