[M2] (golly 3.3)
#R B3/S23
#N Glider
#C A note
.*$..*$***$
4 0 0 0 1
5 2 0 2 2
6 3 3 0 3
