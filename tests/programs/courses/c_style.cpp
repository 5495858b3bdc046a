// A course that teaches C++ as if it were C.
#include <assert.h>
#include <ctype.h>
#include <limits.h>
#include <math.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>
#include <unistd.h>

const int SIDE = pow(2, 3);
int board[SIDE];

typedef struct {
    char name[20];
    float mark;
} Student;

int byMark(const void* one, const void* other) { return ((Student*)other)->mark - ((Student*)one)->mark; }

int total(int count, ...) {
    va_list values;
    va_start(values, count);
    int sum = 0;
    while (count--) sum += va_arg(values, int);
    va_end(values);
    return sum;
}

void goodbye() { printf("goodbye"); }

main(int argc, char* argv[], char* variables[]) {
    atexit(goodbye);
    int size;
    scanf("%d", &size);
    int squares[size], seen[size][size] = {0};
    for (int i = 0; i < size; i++) squares[i] = i * i + seen[i][i];
    printf("%d %d %d %d\n", squares[size - 1], argc, total(3, 1, 2, 3), (int)(sizeof board / sizeof *board));

    Student* students = (Student*)malloc(sizeof(Student));
    char line[] = "ada:71.5;ben:88;cy:64", *greeting = "Marks";
    int count = 0;
    for (char* part = strtok(line, ";"); part; part = strtok(NULL, ";"), count++) {
        students = (Student*)realloc(students, (count + 1) * sizeof(Student));
        sscanf(part, "%19[^:]:%f", students[count].name, &students[count].mark);
        students[count].name[0] = toupper(students[count].name[0]);
    }
    qsort(students, count, sizeof(Student), byMark);
    char report[80];
    strcpy(report, greeting);
    for (int i = 0; i < count; i++) sprintf(report + strlen(report), " %s=%.1f", students[i].name, students[i].mark);
    strncat(report, "!!!", 1);
    printf("%s %d %s %d\n", report, strcmp("a", "b") < 0, strchr(report, 'C'), atoi("42nd"));
    free(students);

    printf("%.6f %.6f %.6f %.0f %.0f %d\n", sqrt(2), sin(M_PI / 6), log(10) / exp(1), round(2.5), fmod(7, 4), abs(-3));
    printf("%d %d %d %u %d %d\n", -7 / 2, -7 % 2, (char)200, 0u - 1, (int)3.99, RAND_MAX);
    long double precise = 1.0L / 3;
    printf("%.10Lf %d %d\n", precise, isnan(sqrt(-1.0 * size)) != 0, isinf(1.0 / (size - size)) != 0);
    time_t landing = -14182940;
    strftime(report, sizeof report, "%A %d %B %Y, %H:%M", gmtime(&landing));
    time_t now = time(NULL);
    clock_t start = clock();
    usleep(10);
    assert(localtime(&now)->tm_year > 100 && clock() >= start && getpid() > 0);
    puts(report);
    exit(0);
}
