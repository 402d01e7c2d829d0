-- For wrk: sends the requests of a file in turn. A line is METHOD, a tab, PATH, a tab, BODY.
local requests, sent = {}, 0

function init(args)
  for line in io.lines(args[1]) do
    local method, path, body = line:match("([^\t]*)\t([^\t]*)\t(.*)")
    requests[#requests + 1] = wrk.format(method, path, nil, body)
  end
end

function request()
  sent = sent + 1
  return requests[sent % #requests + 1]
end
