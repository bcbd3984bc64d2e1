package samovar.device.aparapi;

/**
 * The one kernel, since Aparapi's kernels cannot share arrays: the last link of the chain that begins with {@link
 * Traversal}. A launch runs a short script over one box of cells, an operation to a pass. To add an operation, put its
 * cell's arithmetic in a link and give it a number and a line here.
 */
final class Dispatcher extends Pacer {
    static final int PACK_FIELD = 0;
    static final int UNPACK_FIELD = 1;
    static final int PACK_Z = 2;
    static final int UNPACK_Z = 3;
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
    static final int RESTRICT = 14;
    static final int PROLONG = 15;
    // These two pairs end in the bit of their colour.
    static final int RELAX_RED = 16;
    static final int RELAX_BLACK = 17;
    static final int COMMIT_RED = 18;
    static final int COMMIT_BLACK = 19;
    static final int DIRECT = 20;
    static final int NOTHING = 21;
    static final int ASSIGN = 22;
    static final int SOLVE_RUN = 23;
    static final int TURN = 24;

    /** The operations from here on leave two totals for each work-group in {@link #sums}. */
    static final int FIRST_REDUCING = 32;

    static final int RESIDUAL = 32;
    static final int ADVANCE = 33;
    static final int PRODUCTS = 34;
    static final int LARGEST = 35;
    static final int MOVE = 36;
    static final int WIDE_PRODUCTS = 37;

    /** The second total of this operation and the next is a maximum, as that of {@link #LARGEST} is. */
    static final int FASTEST_RATE = 62;

    static final int FIRST_SHORTEST = 63;

    private static final int OPERATION_BITS = 6;

    /** The operations of the launch, the first in the lowest bits. */
    long script;

    Dispatcher(Allocation allocation) {
        super(allocation);
    }

    void follow(int... operations) {
        if (operations.length > Long.SIZE / OPERATION_BITS) {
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
        walkTile(operation);
        int reach = operation >= FIRST_REDUCING ? getLocalSize() / 2 : 0;
        reduce(reach, (operation == LARGEST ? 1 : 0) | (operation >= FASTEST_RATE ? 1 : 0));
        if (reach > 0 && getLocalId() == 0) {
            sums[PAYLOAD + 2 * getGroupId()] = totals[0];
            sums[PAYLOAD + 2 * getGroupId() + 1] = totals[Tiling.GROUP];
        }
    }

    @Override
    void visit(int operation, int i, int j, int k) {
        if ((operation & ~1) == RELAX_RED) {
            relax(column(operation, i, j, k), j, k);
            return;
        }
        if (operation >= FIRST_REDUCING) {
            reducing(operation, i, j, k);
            return;
        }
        if (operation >= LOAD) {
            iterating(operation, i, j, k);
            return;
        }
        preparing(operation, i, j, k);
    }

    private void reducing(int operation, int i, int j, int k) {
        if (operation == RESIDUAL) {
            residual(i, j, k);
        }
        if (operation == ADVANCE) {
            advance(i, j, k);
        }
        if (operation == PRODUCTS) {
            products(i, j, k);
        }
        if (operation == LARGEST) {
            magnitude(i, j, k);
        }
        if (operation == MOVE) {
            move(i, j, k);
        }
        if (operation == WIDE_PRODUCTS) {
            wideProducts(i, j, k);
        }
        if (operation == FASTEST_RATE) {
            fastestRate(i);
        }
        if (operation == FIRST_SHORTEST) {
            firstShortest(i);
        }
    }

    private void iterating(int operation, int i, int j, int k) {
        if (operation == LOAD) {
            load(cell(i, j, k), r[cell(i, j, k)]);
        }
        if (operation == RESTRICT) {
            gatherResidual(i, j, k);
        }
        if (operation == PROLONG) {
            prolong(i, j, k);
        }
        if ((operation & ~1) == COMMIT_RED) {
            commit(column(operation, i, j, k), j, k);
        }
        if (operation == DIRECT) {
            direct(i, j, k);
        }
        if (operation == ASSIGN) {
            assign(i, j, k);
        }
        if (operation == SOLVE_RUN) {
            solveRun(i, j, k);
        }
        if (operation == TURN) {
            turn(i, j, k);
        }
    }

    private void preparing(int operation, int i, int j, int k) {
        if (operation == PACK_FIELD) {
            packField(i, j, k);
        }
        if (operation == UNPACK_FIELD) {
            unpackField(i, j, k);
        }
        if (operation == PACK_Z) {
            packZ(i, j, k);
        }
        if (operation == UNPACK_Z) {
            unpackZ(i, j, k);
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
        if (operation == NARROW) {
            narrow(i, j, k);
        }
        if (operation == INVERT) {
            invert(i, j, k);
        }
        if (operation == JOIN) {
            join(i, j, k);
        }
    }
}
