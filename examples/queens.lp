% No two queens attack each other.
%
%   tiltsat solve examples/queens.lp -n 0 -q
%   tiltsat sample examples/queens.lp -c n=20 --target "queen(1,1)=0.5" -n 4

#const n = 8.
1 { queen(R,1..n) } 1 :- R = 1..n.
1 { queen(1..n,C) } 1 :- C = 1..n.
:- 2 { queen(R,C) : R = 1..n, C = D-R }, D = 2..2*n.
:- 2 { queen(R,C) : R = 1..n, C = R-D }, D = 1-n..n-1.
