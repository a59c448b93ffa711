% Friends and smokers: stress makes people smoke, and so do friends who smoke. The influence runs in
% circles, but a circle alone makes nobody smoke.
%
%   tiltsat sample examples/smokers.lp -c people=12 -n 100000 --format csv -o worlds.csv

#const people = 6.
person(1..people).
friend(X, X \ people + 1) :- person(X).
friend(Y,X) :- friend(X,Y).

0.3::stress(X) :- person(X).
0.2::influences(X,Y) :- friend(X,Y).

smokes(X) :- stress(X).
smokes(Y) :- influences(X,Y), smokes(X).

#show smokes/1.
