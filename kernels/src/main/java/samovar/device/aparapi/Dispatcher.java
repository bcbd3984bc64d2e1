package samovar.device.aparapi;

/**
 * The one kernel, since Aparapi's kernels cannot share arrays: the last link of the chain that begins with {@link
 * Traversal}. A launch runs a short script over one box of cells, an operation to a pass.
 *
 * <p>Each operation of an iteration has a loop of its own and takes a whole strand, so that the compiler can lift out
 * all that its cells share. The rest take a cell at a time.
 */
final class Dispatcher extends JacobiKernels {
    static final int PACK_FIELD = 0;
    static final int UNPACK_FIELD = 1;
    static final int TAKE_FIELD = 2;
    static final int SCATTER_ADD = 3;
    static final int PACK_BOTTOM_F = 4;
    static final int PACK_BOTTOM_M = 5;
    static final int PACK_BOTTOM_KX = 6;
    static final int PACK_BOTTOM_KY = 7;
    static final int PACK_BOTTOM_KZ = 8;
    static final int UNPACK_BOTTOM_X = 9;
    static final int NARROW = 10;
    static final int INVERT = 11;
    static final int JOIN = 12;
    static final int LOAD = 13;
    // The operations that come in two colours end in the bit of theirs.
    static final int COMMIT_RED = 14;
    static final int COMMIT_BLACK = 15;
    static final int NOTHING = 16;

    // Whole legs, on a level that suits the Fuser.
    static final int DOWN = 18;
    static final int UP = 19;

    /** The operations from here on take a strand. */
    static final int FIRST_ON_STRANDS = 20;

    static final int RELAX_RED = 20;
    static final int RELAX_BLACK = 21;
    static final int RESTRICT = 22;
    static final int PROLONG = 23;
    static final int DIRECT = 24;
    static final int COPY = 25;
    static final int TURN = 26;
    static final int SOLVE_RUNS = 27;

    // Next come those of ExpressionKernels.

    /** From here up to those of GraphLevelKernels, they leave two totals for each work-group in {@link #sums}. */
    static final int FIRST_REDUCING = SUM;

    static final int RESIDUAL = 34;
    static final int ADVANCE = 35;
    static final int PRODUCTS = 36;
    static final int MOVE = 37;
    static final int WIDE_PRODUCTS = 38;
    static final int AVERAGE = 39;

    private static final int OPERATION_BITS = 6;

    /** The operations that fit in a script. */
    static final int MOST_PASSES = Long.SIZE / OPERATION_BITS;

    /** The operations of the launch, the first in the lowest bits. */
    long script;

    Dispatcher(Allocation allocation) {
        super(allocation);
    }

    void follow(int... operations) {
        if (operations.length > MOST_PASSES) {
            throw new IllegalArgumentException("too many operations for one launch: " + operations.length);
        }
        script = 0;
        for (int pass = 0; pass < operations.length; pass++) {
            script |= (long) operations[pass] << (OPERATION_BITS * pass);
        }
    }

    @Override
    public void run() {
        int operation = (int) (script >> (OPERATION_BITS * getPassId())) & ((1 << OPERATION_BITS) - 1);
        if ((getGlobalId() | getPassId()) == 0) {
            countLaunch();
        }
        int maximum = maximising(operation);
        clearTotals(maximum);
        if (operation < NOTHING) {
            preparing(operation);
        }
        if (operation >= FIRST_ON_STRANDS) {
            updating(operation);
        }
        if (operation >= FIRST_REDUCING) {
            reducing(operation);
        }
        if (operation >= SWEEP_CELLS) {
            onGraphs(operation);
        }
        int evaluating = outside(operation, STORE, LARGEST + 1) < 0 ? END : operation;
        for (int n = first(operation, evaluating); n != END; n = next(n)) {
            for (int layer = 0; layer < layers; layer += step) {
                evaluate(operation, i(n), k(n), layer, from(n), to(n));
            }
        }
        leg(phases(operation));
        int reach = outside(operation, FIRST_REDUCING, SWEEP_CELLS) < 0 ? 0 : getLocalSize() / 2;
        reduce(reach, maximum);
        if (reach > 0 && getLocalId() == 0) {
            // Every sweep's residue is wanted; of other operations, only the last pass's totals.
            int earlier = operation == AVERAGE ? getPassId() * getNumGroups() : 0;
            sums[PAYLOAD + 2 * (earlier + getGroupId())] = totals[0];
            sums[PAYLOAD + 2 * (earlier + getGroupId()) + 1] = totals[Tiling.GROUP];
        }
    }

    private int maximising(int operation) {
        if (operation == LARGEST) {
            return 1;
        }
        return operation == AVERAGE ? 1 : 0;
    }

    private int phases(int operation) {
        if (operation == DOWN) {
            return DOWN_PHASES;
        }
        return operation == UP ? UP_PHASES : 0;
    }

    private void updating(int operation) {
        for (int n = first(operation & ~1, RELAX_RED); n != END; n = next(n)) {
            relax(operation, i(n), k(n), from(n), to(n));
        }
        for (int n = first(operation, RESTRICT); n != END; n = next(n)) {
            handDown(i(n), k(n), from(n), to(n));
        }
        for (int n = first(operation, PROLONG); n != END; n = next(n)) {
            prolong(i(n), k(n), from(n), to(n));
        }
        for (int n = first(operation, DIRECT); n != END; n = next(n)) {
            direct(i(n), k(n), from(n), to(n));
        }
        for (int n = first(operation, COPY); n != END; n = next(n)) {
            copy(i(n), k(n), from(n), to(n));
        }
        for (int n = first(operation, TURN); n != END; n = next(n)) {
            turn(i(n), k(n), from(n), to(n));
        }
        for (int n = first(operation, SOLVE_RUNS); n != END; n = next(n)) {
            solveRuns(i(n), k(n), from(n), to(n));
        }
    }

    private void reducing(int operation) {
        for (int n = first(operation, RESIDUAL); n != END; n = next(n)) {
            residual(i(n), k(n), from(n), to(n));
        }
        for (int n = first(operation, ADVANCE); n != END; n = next(n)) {
            advance(i(n), k(n), from(n), to(n));
        }
        for (int n = first(operation, PRODUCTS); n != END; n = next(n)) {
            products(i(n), k(n), from(n), to(n));
        }
        for (int n = first(operation, MOVE); n != END; n = next(n)) {
            move(i(n), k(n), from(n), to(n));
        }
        for (int n = first(operation, WIDE_PRODUCTS); n != END; n = next(n)) {
            wideProducts(i(n), k(n), from(n), to(n));
        }
        for (int n = first(operation, AVERAGE); n != END; n = next(n)) {
            average(i(n), k(n), from(n), to(n));
        }
    }

    private void onGraphs(int operation) {
        for (int n = first(operation, operation); n != END; n = next(n)) {
            for (int j = from(n); j < to(n); j += step) {
                if (operation <= PROLONG_CELLS) {
                    onCells(operation, i(n), j, k(n));
                } else {
                    onNodes(operation, i(n));
                }
            }
        }
    }

    private void preparing(int operation) {
        for (int n = first(operation, operation); n != END; n = next(n)) {
            for (int j = from(n); j < to(n); j += step) {
                transferring(operation, i(n), j, k(n));
                computing(operation, i(n), j, k(n));
            }
        }
    }

    private void computing(int operation, int i, int j, int k) {
        if (operation == NARROW) {
            narrow(i, j, k);
        }
        if (operation == INVERT) {
            invert(i, j, k);
        }
        if (operation == JOIN) {
            join(i, j, k);
        }
        if (operation == LOAD) {
            load(i, j, k, r[cell(i, j, k)]);
        }
        if ((operation & ~1) == COMMIT_RED) {
            commit(operation, i, j, k);
        }
    }

    private void transferring(int operation, int i, int j, int k) {
        if (operation == PACK_FIELD) {
            packField(i, j, k);
        }
        if (operation == UNPACK_FIELD) {
            unpackField(i, j, k);
        }
        if (operation == TAKE_FIELD) {
            takeField(i, j, k);
        }
        if (operation == SCATTER_ADD) {
            scatterAdd(i);
        }
        if (operation == PACK_BOTTOM_F) {
            packBottom(f, i, j, k);
        }
        if (operation == PACK_BOTTOM_M) {
            packBottom(m, i, j, k);
        }
        if (operation == PACK_BOTTOM_KX) {
            packBottom(kx, i, j, k);
        }
        if (operation == PACK_BOTTOM_KY) {
            packBottom(ky, i, j, k);
        }
        if (operation == PACK_BOTTOM_KZ) {
            packBottom(kz, i, j, k);
        }
        if (operation == UNPACK_BOTTOM_X) {
            unpackBottom(i, j, k);
        }
    }
}
