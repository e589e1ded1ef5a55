/** The shape of stored data. It goes up with any change that an earlier release would misread or drop. */
export const FORMAT = 3;
