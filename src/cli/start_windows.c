// Windows's shells leave "*.lap" for the program to expand. This has MinGW's start-up code do so.
// NOLINTNEXTLINE(bugprone-reserved-identifier,cert-dcl37-c,cert-dcl51-cpp)
int _dowildcard = -1;
