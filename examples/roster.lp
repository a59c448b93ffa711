% Who is on call? Every roster obeys the rules, and over many weeks the load is shared as agreed.
%
%   tiltsat sample examples/roster.lp -n 5
%   tiltsat sample examples/roster.lp --lottery --draw 1

person(ada; ben; cleo).
day(1..5).

1 { on_call(P,D) : person(P) } 1 :- day(D).
:- on_call(P,D), on_call(P,D+1).    % Nobody works two days in a row.
:- on_call(ben,3).                  % Ben teaches on day 3.

% Targets are in units of 1/10000. Cleo works part-time, so takes less of the unpopular last day.
_pr_(on_call(ada,5), 4000).
_pr_(on_call(ben,5), 4000).
_pr_(on_call(cleo,5), 2000).
% Ada prefers to start the week.
_pr_(on_call(ada,1), 6000).

#show on_call/2.
