% A Bayesian network with evidence: a neighbour called about the alarm. Was it a burglary?
%
%   tiltsat infer examples/alarm.pl
%   tiltsat infer examples/alarm.pl --evidence "calls(bo)"

0.02::burglary.
0.9::weather(calm); 0.1::weather(storm).

0.9::alarm :- burglary.
0.2::alarm :- weather(storm).

neighbour(ada). neighbour(bo).
0.8::calls(N) :- neighbour(N), alarm.
0.05::calls(N) :- neighbour(N), \+ alarm.

evidence(calls(ada)).
query(burglary).
query(weather(_)).
