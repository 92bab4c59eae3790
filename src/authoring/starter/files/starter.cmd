; A command is a name for some keys. F and B are forward and back; ~ is a release and / a hold.

[Command]
name = "punch"
command = x
time = 1

[Command]
name = "kick"
command = a
time = 1

; The engine and the common states need these.

[Command]
name = "FF"
command = F, F
time = 10

[Command]
name = "BB"
command = B, B
time = 10

[Command]
name = "recovery"
command = x+y
time = 1

[Command]
name = "holdfwd"
command = /$F
time = 1

[Command]
name = "holdback"
command = /$B
time = 1

[Command]
name = "holdup"
command = /$U
time = 1

[Command]
name = "holddown"
command = /$D
time = 1

; State -1 runs on every tick. The first ChangeState that fires wins, so put longer commands first.
[Statedef -1]

[State -1, Run]
type = ChangeState
triggerall = Command = "FF"
trigger1 = StateType = S && Ctrl
value = 100

[State -1, Hop back]
type = ChangeState
triggerall = Command = "BB"
trigger1 = StateType = S && Ctrl
value = 105

[State -1, Punch]
type = ChangeState
triggerall = Command = "punch"
trigger1 = StateType = S && Ctrl
value = 200

[State -1, Kick]
type = ChangeState
triggerall = Command = "kick"
trigger1 = StateType = S && Ctrl
value = 210
