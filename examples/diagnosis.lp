% Abduction: which faults explain what was observed? The cost is 0 only if every model shows all the
% symptoms, so the sample ranges over the explanations.
%
%   tiltsat sample examples/diagnosis.lp -q

{ flat_battery; empty_tank; blown_fuse; bad_starter }.

no_start :- flat_battery.   no_start :- empty_tank.   no_start :- bad_starter.
no_radio :- flat_battery.   no_radio :- blown_fuse.
lights_work :- not flat_battery.

_cost_("1 - f(no_start) * f(no_radio) * f(lights_work)").
_eval_(f(flat_battery; empty_tank; blown_fuse; bad_starter), "?").
