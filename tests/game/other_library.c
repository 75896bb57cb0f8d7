// A library that is no game.
const int answer = 42;
