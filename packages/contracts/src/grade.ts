/** Best first. */
export const GRADES = ["A+", "A", "B", "C", "D", "F"] as const;
export type Grade = (typeof GRADES)[number];

/** The least score that earns each grade. */
export const GRADE_FLOORS: Record<Grade, number> = { "A+": 100, A: 90, B: 75, C: 60, D: 40, F: 0 };
