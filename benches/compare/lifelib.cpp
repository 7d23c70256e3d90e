// Steps Conway's Life in lifelib: lifelib FILE GENERATIONS, where the file is RLE with no header.
// Prints the nanoseconds of CPU time that the steps took, and the final population.

#include <ctime>
#include <fstream>
#include <iostream>
#include <sstream>

#include "upattern.h"

static long long cpu_nanoseconds() {
    timespec time;
    clock_gettime(CLOCK_THREAD_CPUTIME_ID, &time);
    return time.tv_sec * 1000000000LL + time.tv_nsec;
}

int main(int, char **arguments) {
    std::ostringstream cells;
    cells << std::ifstream(arguments[1]).rdbuf();
    apg::upattern<apg::VTile28, 28> pattern;
    pattern.insertPattern(cells.str());

    const long long start = cpu_nanoseconds();
    pattern.advance(0, 0, std::stoull(arguments[2]));
    const long long took = cpu_nanoseconds() - start;
    std::cout << took << " " << pattern.totalPopulation() << std::endl;
}
