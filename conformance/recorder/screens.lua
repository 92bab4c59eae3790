-- Runs inside M.U.G.E.N before each tick: numbers the frames outside fights, sets the keys, and settles the fights.
-- luacheck: std lua51, read globals mugen player, globals recorder_callback recorder_thread
local job = dofile("job.lua")
local out = assert(io.open("screens.tsv", "w"))
local hold = package.loadlib("SDL.dll", "hold")
local shoot = package.loadlib("SDL.dll", "shoot")
local SCREENS = {"title", "select", "options", "fight", "victory", "win", "results", "continue", "versus", "storyboard"}

local function finish(status)
  out:write("# ", status, "\n")
  out:close()
  os.exit(0)
end

local rounds, fighting = 0, false
local function settle()
  local started = not fighting and mugen.roundstate() == 2
  fighting = mugen.roundstate() == 2
  if started then rounds = rounds + 1 end
  if started and not job.winners[rounds] then finish("round " .. rounds .. ", for which `winners` names no side") end
  for _, index in ipairs(player.getplayerlist()) do
    local p = player.getplayer(index)
    if p:aienabled() then p:aienableset(false) end
    if fighting and p:teamside() ~= job.winners[rounds] and not p:ishelper() then p:lifeset(0) end
  end
end

local frame, previous = 0, nil
local function before_tick()
  local tick, screen = mugen.gametime(), SCREENS[mugen.gamemodecode()]
  if tick == previous then  -- a screen polls twice before its first frame
    out:write(screen == "fight" and frame or frame - 1, "\t", screen, "\n")
    out:flush()
    return
  end
  if previous and tick ~= previous + 1 then finish("GameTime jumped from " .. previous .. " to " .. tick) end
  previous = tick
  if frame >= #job.keys then finish("done") end
  if screen == "fight" then
    hold(0)
    shoot(-1)
    settle()
  else
    hold(job.keys[frame + 1])
    shoot(job.shots[frame] and frame or -1)
    frame = frame + 1
  end
end

-- Both stay global so that the collector keeps what the driver holds.
function recorder_callback()
  local ok, problem = pcall(before_tick)
  if not ok then finish(tostring(problem)) end
end
recorder_thread = coroutine.create(recorder_callback)
package.loadlib("SDL.dll", "on_tick")(pcall, recorder_thread)
