-- Runs inside M.U.G.E.N before each tick: writes the previous tick's rows, then sets the keys.
-- luacheck: std lua51, read globals mugen player, globals recorder_callback recorder_thread
local job = dofile("job.lua")
local out = assert(io.open("trace.tsv", "w"))
local hold = package.loadlib("SDL.dll", "hold")
local shoot = package.loadlib("SDL.dll", "shoot")
local save_sound = package.loadlib("SDL.dll", "save_sound")
local find_generator = package.loadlib("SDL.dll", "find_generator")
local generator = package.loadlib("SDL.dll", "generator")

local function flag(value) return (value and value ~= 0) and 1 or 0 end

local function real(value)
  local text = string.format("%.4f", value):gsub("%.?0+$", "")
  return text == "-0" and "0" or text
end

local function variables(p)
  local set = {}
  for _, kind in ipairs {{"var", "v", 59}, {"fvar", "f", 39}, {"sysvar", "sv", 4}, {"sysfvar", "sf", 4}} do
    for index = 0, kind[3] do
      local value = p[kind[1]](p, index)
      if value ~= 0 then set[#set + 1] = kind[2] .. index .. "=" .. real(value) end
    end
  end
  return #set > 0 and table.concat(set, ",") or "-"
end

local function local_units(vector, p)
  vector:selfchangeunitsize(p:unitsize())
  return vector
end

local function row(tick, p)
  local camera, pos, vel = mugen.camerapos(), local_units(p:pos(), p), local_units(p:vel(), p)
  return table.concat({
    tick, p:id(), mugen.roundno(), mugen.roundstate(), real(camera.x), real(camera.y),
    p:stateno(), p:prevstateno(), p:statetype(), p:movetype(), flag(p:ctrl()),
    p:anim(), p:animelemno(0) or "-", real(pos.x), real(pos.y), real(vel.x), real(vel.y), p:facing(),
    p:life(), p:power(), flag(p:alive()), p:hitpausetime(), p:movehit(), p:moveguarded(),
    p:numtarget(-1), p:numproj(), p:numexplod(-1), variables(p),
  }, "\t")
end

-- What the trace leaves out, and what goes wrong long before the trace shows it. The lengths have every digit, and
-- each column after them is named by the trigger that gives it.
local HIT_VARS = {
  "animtype", "airtype", "groundtype", "damage", "hitcount", "fallcount", "hitshaketime", "hittime", "slidetime",
  "ctrltime", "recovertime", "xvel", "yvel", "yaccel", "chainid", "guarded", "isbound", "fall", "fall.damage",
  "fall.yvel", "fall.recover", "fall.time", "fall.recovertime",
}
local TRIGGERS = {"HitCount", "UniqHitCount", "MoveReversed", "AnimTime", "InGuardDist"}
local hidden = assert(io.open("hidden.tsv", "w"))
hidden:write("tick\tid\tgenerator\tcamx\tx\ty\tvx\tvy\t", table.concat(TRIGGERS, "\t"))
hidden:write("\tGetHitVar(", table.concat(HIT_VARS, ")\tGetHitVar("), ")\n")

local function hidden_cell(value, p)
  if type(value) == "boolean" then return flag(value) end
  if type(value) == "number" or value == nil then return value or "-" end
  return real(local_units(value, p).x)
end

local function hidden_row(tick, p)
  local cells, pos, vel = {tick, p:id(), generator()}, local_units(p:pos(), p), local_units(p:vel(), p)
  for _, length in ipairs {mugen.camerapos().x, pos.x, pos.y, vel.x, vel.y} do
    cells[#cells + 1] = string.format("%.17g", length)
  end
  for _, name in ipairs(TRIGGERS) do cells[#cells + 1] = hidden_cell(p[name:lower()](p), p) end
  for _, name in ipairs(HIT_VARS) do cells[#cells + 1] = hidden_cell(p:gethitvar(name), p) end
  return table.concat(cells, "\t")
end

local function finish(status)
  hidden:close()
  out:write("# ", status, "\n")
  out:close()
  os.exit(0)
end

local previous
local function before_tick()
  local tick = mugen.gametime()
  if tick == 0 and job.hidden then find_generator(job.seed) end
  if tick == previous then return end
  if previous then
    if tick ~= previous + 1 then finish("GameTime jumped from " .. previous .. " to " .. tick) end
    local actors = {}
    for _, index in ipairs(player.getplayerlist()) do actors[#actors + 1] = player.getplayer(index) end
    table.sort(actors, function(a, b) return a:id() < b:id() end)
    for _, p in ipairs(actors) do
      if p:aienabled() then p:aienableset(false) end
      out:write(row(previous, p), "\n")
      if job.hidden then hidden:write(hidden_row(previous, p), "\n") end
    end
    save_sound()
  end
  out:flush()
  if tick >= job.ticks then finish("done") end
  previous = tick
  hold(job.keys[tick + 1] or 0)
  shoot(job.shots[tick] and tick or -1)
end

-- Both stay global so that the collector keeps what the driver holds.
function recorder_callback()
  local ok, problem = pcall(before_tick)
  if not ok then finish(tostring(problem)) end
end
recorder_thread = coroutine.create(recorder_callback)
package.loadlib("SDL.dll", "on_tick")(pcall, recorder_thread)
