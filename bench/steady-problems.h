/* The steady 3-D problems that hypre-peer.c solves, as matrix rows and as Samovar cases.
 *
 * ball:    N³ cells of a unit cube around a ball that conducts 100 times better, between a cold and a hot face.
 * islands: the same with 40 separate balls that conduct a million times better. Both answer the cold face's heat flow.
 * die:     a 1 W die on a copper block that air cools, on N x N x N/2 cells that grow geometrically away from the die.
 *          The answer is the temperature of a cell at its centre.
 */
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { ISLANDS = 40 };
static const double COPPER = 400, AIR = 500;

static int is_die, size[3], balls, die_from[3], die_to[3];
static double *edge[3], centre[ISLANDS][3], radius, contrast;
static char *in_ball;

static double width(int axis, int i) { return edge[axis][i + 1] - edge[axis][i]; }

static double middle(int axis, int i) { return (edge[axis][i] + edge[axis][i + 1]) / 2; }

static double distance(const double *a, const double *b) {
  return sqrt((a[0] - b[0]) * (a[0] - b[0]) + (a[1] - b[1]) * (a[1] - b[1]) + (a[2] - b[2]) * (a[2] - b[2]));
}

/* The n + 1 faces of n cells that fill a length, each a fixed ratio wider than the one before. */
static void grade(double *faces, int n, double first, double length) {
  double low = 1, high = 3;
  for (int halving = 0; halving < 50; halving++) {
    double ratio = (low + high) / 2;
    *(first * (pow(ratio, n) - 1) / (ratio - 1) < length ? &low : &high) = ratio;
  }
  for (int i = 0; i <= n; i++) faces[i] = length * (pow(high, i) - 1) / (pow(high, n) - 1);
}

static void pose_die(int n) {
  size[2] = n / 2, die_to[2] = 2;
  grade(edge[2], n / 2, 2e-3 / n, 0.01);
  for (int axis = 0; axis < 2; axis++) {
    grade(edge[axis] + n / 2, n / 2, 4e-3 / n, 0.03);
    for (int i = 0; i < n / 2; i++) edge[axis][i] = -edge[axis][n - i];
    die_from[axis] = n / 2 - n / 12, die_to[axis] = n / 2 + n / 12;
  }
}

static void scatter_islands(void) {
  srand48(1);
  for (radius = 0.085, contrast = 1e6; balls < ISLANDS;) {
    int apart = 1;
    for (int axis = 0; axis < 3; axis++) centre[balls][axis] = radius + (1 - 2 * radius) * drand48();
    for (int b = 0; b < balls; b++) apart &= distance(centre[b], centre[balls]) > 2.2 * radius;
    balls += apart;
  }
}

static void draw_ball(const double *at, int n) {
  for (int k = (at[2] - radius) * n; k < n && k < (at[2] + radius) * n; k++)
    for (int j = (at[1] - radius) * n; j < n && j < (at[1] + radius) * n; j++)
      for (int i = (at[0] - radius) * n; i < n && i < (at[0] + radius) * n; i++)
        in_ball[((long)k * n + j) * n + i] |= distance(at, (double[]){middle(0, i), middle(1, j), middle(2, k)}) <= radius;
}

/* Returns 0 for a problem that there is not. */
static int steady_pose(const char *name, int n) {
  for (int axis = 0; axis < 3; axis++) {
    size[axis] = n, edge[axis] = malloc((n + 1) * sizeof(double)), centre[0][axis] = 0.5;
    for (int i = 0; i <= n; i++) edge[axis][i] = (double)i / n;
  }
  if ((is_die = !strcmp(name, "die") && n % 2 == 0 && n >= 12)) pose_die(n);
  else if (!strcmp(name, "islands")) scatter_islands();
  else if (!strcmp(name, "ball")) balls = 1, radius = 0.3, contrast = 100;
  in_ball = calloc((long)n * n, n);
  for (int b = 0; b < balls; b++) draw_ball(centre[b], n);
  return is_die || balls;
}

/* The resistance from a cell's centre to its face across an axis. */
static double half_cell(const int *cell, int axis) {
  double k = is_die ? COPPER : in_ball[((long)cell[2] * size[1] + cell[1]) * size[0] + cell[0]] ? contrast : 1;
  int u = (axis + 1) % 3, v = (axis + 2) % 3;
  return width(axis, cell[axis]) / (2 * k * width(u, cell[u]) * width(v, cell[v]));
}

/* A cell's conductance to the walls or the air. */
static double to_outside(int i, int j, int k) {
  int cell[3] = {i, j, k};
  if (is_die) return k == size[2] - 1 ? 1 / (half_cell(cell, 2) + 1 / (AIR * width(0, i) * width(1, j))) : 0;
  return i == 0 || i == size[0] - 1 ? 1 / half_cell(cell, 0) : 0;
}

/* The centre, then the low and the high neighbour along each axis. */
static void steady_row(int i, int j, int k, double *a) {
  a[0] = to_outside(i, j, k);
  for (int e = 1; e <= 6; e++) {
    int axis = (e - 1) / 2, cell[3] = {i, j, k}, next[3] = {i, j, k};
    next[axis] += e % 2 ? -1 : 1;
    a[e] = next[axis] < 0 || next[axis] >= size[axis] ? 0 : -1 / (half_cell(cell, axis) + half_cell(next, axis));
    a[0] -= a[e];
  }
}

static double steady_load(int i, int j, int k) {
  if (!is_die) return i == size[0] - 1 ? to_outside(i, j, k) : 0;
  double share = 1;
  for (int axis = 0; axis < 3; axis++) {
    int at = (int[]){i, j, k}[axis];
    if (at < die_from[axis] || at >= die_to[axis]) return 0;
    share *= width(axis, at) / (edge[axis][die_to[axis]] - edge[axis][die_from[axis]]);
  }
  return share;
}

/* A cell's part in the answer. */
static double steady_answer(int i, int j, int k, double u) {
  if (is_die) return i == size[0] / 2 && j == size[1] / 2 && k == 0 ? u : 0;
  return i == 0 ? -to_outside(i, j, k) * u : 0;
}

static void print_die(void) {
  for (int axis = 0; axis < 3; axis++) {
    printf("grid.edges.%c = [", 'x' + axis);
    for (int i = 0; i <= size[axis]; i++) printf("%.17g%s", edge[axis][i], i < size[axis] ? ", " : "]\n");
  }
  printf("materials.copper.conductivity = %g\nregions = [{ material = copper }\n", COPPER);
  printf("  { power = 1, box { min = [%.17g, %.17g, 0], max = [%.17g, %.17g, %.17g] } }]\n", edge[0][die_from[0]],
         edge[1][die_from[1]], edge[0][die_to[0]], edge[1][die_to[1]], edge[2][die_to[2]]);
  printf("boundaries.sink { face = z-max, convection { h = %g, ambient = 0 } }\n", AIR);
  printf("probes.die = [%.17g, %.17g, %.17g]\n", middle(0, size[0] / 2), middle(1, size[1] / 2), middle(2, 0));
}

/* Samovar would cut cells along a sphere, so it is given these very cells, as a NumPy file in the working directory. */
static void write_balls(void) {
  char header[118];
  snprintf(header, sizeof header, "{'descr': '|u1', 'fortran_order': False, 'shape': (%d, %d, %d)}", size[2], size[1], size[0]);
  FILE *file = fopen("balls.npy", "wb");
  if (!file) perror("balls.npy"), exit(1);
  fprintf(file, "\x93NUMPY%c%c%c%c%-117s\n", 1, 0, 118, 0, header);
  fwrite(in_ball, (size_t)size[0] * size[1], size[2], file);
  fclose(file);
}

static void steady_print(void) {
  printf("initial-temperature = 0\noutput.formats = []\n");
  if (is_die) return print_die();
  printf("grid { cells = [%d, %d, %d], size = [1, 1, 1] }\n", size[0], size[1], size[2]);
  printf("materials { cube.conductivity = 1, ball.conductivity = %g }\n", contrast);
  printf("regions = [{ image = balls.npy, labels { 0 = cube, 1 = ball } }]\n");
  write_balls();
  printf("boundaries { cold { face = x-min, temperature = 0 }, hot { face = x-max, temperature = 1 } }\n");
}
