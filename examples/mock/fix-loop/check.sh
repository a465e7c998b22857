sum=$(sh sum.sh 2 3)
[ "$sum" = 5 ] || { echo "2 and 3 gave $sum."; exit 1; }
