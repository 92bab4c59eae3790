; Mira's commands, and the moves that they start.
;
; Buttons: x and y punch, a and b kick, z throws, c is a shortcut for the super.
; In a motion, F, B, D and U are forward, back, down and up; `~` means released,
; `/` held, and `$` also accepts the neighbouring diagonals.

[Defaults]
command.time = 15
; A command stays true for three ticks, so one entered slightly early still counts.
command.buffer.time = 3

;------------------------------------------------------------------------------
; Motions. Commands that share a name are alternatives.

[Command]
name = "super"
command = ~D, F, D, F, x
time = 28

[Command]
name = "super"
command = ~D, F, D, F, y
time = 28

[Command]
name = "super"
command = c

[Command]
name = "rising punch"
command = ~F, D, DF, x
time = 18

[Command]
name = "rising punch"
command = ~F, D, DF, y
time = 18

[Command]
name = "forward punch"
command = ~D, DF, F, x

[Command]
name = "forward punch"
command = ~D, DF, F, y

[Command]
name = "back punch"
command = ~D, DB, B, x

[Command]
name = "back punch"
command = ~D, DB, B, y

[Command]
name = "back kick"
command = ~D, DB, B, a

[Command]
name = "back kick"
command = ~D, DB, B, b

;------------------------------------------------------------------------------
; Buttons

[Command]
name = "a"
command = a
time = 1

[Command]
name = "b"
command = b
time = 1

[Command]
name = "c"
command = c
time = 1

[Command]
name = "x"
command = x
time = 1

[Command]
name = "y"
command = y
time = 1

[Command]
name = "z"
command = z
time = 1

[Command]
name = "start"
command = s
time = 1

;------------------------------------------------------------------------------
; The engine and the common states look for these names.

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
buffer.time = 1

[Command]
name = "holdback"
command = /$B
time = 1
buffer.time = 1

[Command]
name = "holdup"
command = /$U
time = 1
buffer.time = 1

[Command]
name = "holddown"
command = /$D
time = 1
buffer.time = 1


;------------------------------------------------------------------------------
; State -1 runs on every tick, and the first ChangeState to fire ends it. So the
; motions come first, or their last button would start a normal instead; and a forward
; punch comes before a rising one, which a player who was walking has also entered.
;
; `trigger1 = Ctrl` starts a move from rest, and `trigger2` cancels another into it.
; All of this is for people: the CPU chooses its moves in ai.cns.
[Statedef -1]

[State -1, Thunder Lance]
type = ChangeState
triggerall = !AILevel && Command = "super"
triggerall = StateType != A && Power >= 1000
trigger1 = Ctrl
trigger2 = (StateNo = [200, 499]) && MoveContact
value = 3000

[State -1, Spark Bolt, one at a time]
type = ChangeState
triggerall = !AILevel && Command = "forward punch"
triggerall = StateType != A && NumProjID(1000) = 0
trigger1 = Ctrl
trigger2 = (StateNo = [200, 499]) && MoveContact
value = 1000

[State -1, Rising Heron]
type = ChangeState
triggerall = !AILevel && Command = "rising punch"
triggerall = StateType != A
trigger1 = Ctrl
trigger2 = (StateNo = [200, 499]) && MoveContact
value = 1100

[State -1, Lantern Wisp, one at a time]
type = ChangeState
triggerall = !AILevel && Command = "back punch"
triggerall = StateType != A && NumHelper(1250) = 0
trigger1 = Ctrl
trigger2 = (StateNo = [200, 499]) && MoveContact
value = 1200

[State -1, Mirror Palm]
type = ChangeState
triggerall = !AILevel && Command = "back kick"
triggerall = StateType != A
trigger1 = Ctrl
value = 1300

[State -1, throw]
type = ChangeState
triggerall = !AILevel && Command = "z"
triggerall = StateType != A
trigger1 = Ctrl
value = 800

[State -1, run]
type = ChangeState
triggerall = !AILevel && Command = "FF"
triggerall = StateType != A && StateNo != 100
trigger1 = Ctrl
value = 100

[State -1, hop back]
type = ChangeState
triggerall = !AILevel && Command = "BB"
triggerall = StateType != A
trigger1 = Ctrl
value = 105

[State -1, taunt]
type = ChangeState
triggerall = !AILevel && Command = "start"
triggerall = StateType != A
trigger1 = Ctrl
value = 195

[State -1, standing light punch]
type = ChangeState
triggerall = !AILevel && Command = "x"
triggerall = StateType != A && Command != "holddown"
trigger1 = Ctrl
value = 200

[State -1, standing heavy punch]
type = ChangeState
triggerall = !AILevel && Command = "y"
triggerall = StateType != A && Command != "holddown"
trigger1 = Ctrl
trigger2 = (StateNo = 200 || StateNo = 400) && MoveContact
value = 210

[State -1, standing light kick]
type = ChangeState
triggerall = !AILevel && Command = "a"
triggerall = StateType != A && Command != "holddown"
trigger1 = Ctrl
trigger2 = (StateNo = 200 || StateNo = 400) && MoveContact
value = 230

[State -1, standing heavy kick]
type = ChangeState
triggerall = !AILevel && Command = "b"
triggerall = StateType != A && Command != "holddown"
trigger1 = Ctrl
value = 240

[State -1, crouching light punch]
type = ChangeState
triggerall = !AILevel && Command = "x"
triggerall = StateType != A && Command = "holddown"
trigger1 = Ctrl
value = 400

[State -1, crouching heavy punch]
type = ChangeState
triggerall = !AILevel && Command = "y"
triggerall = StateType != A && Command = "holddown"
trigger1 = Ctrl
trigger2 = (StateNo = 200 || StateNo = 400) && MoveContact
value = 410

[State -1, crouching light kick]
type = ChangeState
triggerall = !AILevel && Command = "a"
triggerall = StateType != A && Command = "holddown"
trigger1 = Ctrl
trigger2 = (StateNo = 200 || StateNo = 400) && MoveContact
value = 430

[State -1, crouching heavy kick]
type = ChangeState
triggerall = !AILevel && Command = "b"
triggerall = StateType != A && Command = "holddown"
trigger1 = Ctrl
value = 440

[State -1, jumping light punch]
type = ChangeState
triggerall = !AILevel && Command = "x"
triggerall = StateType = A
trigger1 = Ctrl
value = 600

[State -1, jumping heavy punch]
type = ChangeState
triggerall = !AILevel && Command = "y"
triggerall = StateType = A
trigger1 = Ctrl
value = 610

[State -1, jumping light kick]
type = ChangeState
triggerall = !AILevel && Command = "a"
triggerall = StateType = A
trigger1 = Ctrl
value = 630

[State -1, jumping heavy kick]
type = ChangeState
triggerall = !AILevel && Command = "b"
triggerall = StateType = A
trigger1 = Ctrl
value = 640
