[Command]
name = "holdfwd"
command = /$F

[Command]
name = "holdback"
command = /$B

[Command]
name = "jab"
command = x

[Statedef -1]
[State -1, Jab]
type = ChangeState
trigger1 = command = "jab" && ctrl
value = 200
