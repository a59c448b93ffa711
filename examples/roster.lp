% Who is on call? Every roster obeys the rules, and over many weeks the load is shared as agreed.
%
%   tiltsat sample examples/roster.lp -n 5

person(ada; ben; cleo).
day(1..5).

1 { on_call(P,D) : person(P) } 1 :- day(D).
:- on_call(P,D), on_call(P,D+1).    % Nobody works two days in a row.
:- on_call(ben,3).                  % Ben teaches on day 3.

% Targets are in units of 1/10000: everyone takes a third of the unpopular last day.
_pr_(on_call(P,5), 3333) :- person(P).
% Ada prefers to start the week.
_pr_(on_call(ada,1), 6000).

#show on_call/2.
