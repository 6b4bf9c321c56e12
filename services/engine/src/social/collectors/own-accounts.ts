import { allFound, found, mapFound, unavailable, type Gathered } from "../../judging/gathered.ts";
import type { Network } from "../../network/network.ts";
import type { ProvenAccount } from "../../owner.ts";
import type { Directory, Profile } from "../../providers/social/directory.ts";
import type { ProfileWithPicture } from "../likeness.ts";
import { fetchPicture } from "../picture.ts";

async function ownAccount(
  { place, id, handle }: ProvenAccount,
  directories: Directory[],
  network: Network,
): Promise<Gathered<ProfileWithPicture>> {
  const directory = directories.find((one) => one.place === place);
  if (!directory) return unavailable("This scanner no longer reads the platform on which you proved your account.");
  const lookUp = async (keptMs?: number): Promise<Gathered<Profile | undefined>> =>
    mapFound(await directory.lookUp([handle], network, keptMs), (all) => all.find((one) => one.id === id));
  const kept = await lookUp();
  // A kept answer can be older than the account, so only a fresh one can say that it is gone.
  const answer = kept.state === "found" && !kept.value ? await lookUp(0) : kept;
  if (answer.state !== "found") return answer;
  const profile = answer.value;
  if (!profile) return unavailable(`The account that you proved on ${directory.label} no longer has this handle.`);
  return found({ profile, picture: await fetchPicture(profile.picture, directory.platform, network) });
}

/** The owner's proven accounts as they are now, which is what others are compared with. */
export async function collectOwnAccounts(
  accounts: ProvenAccount[],
  directories: Directory[],
  network: Network,
): Promise<Gathered<ProfileWithPicture[]>> {
  return allFound(await Promise.all(accounts.map((account) => ownAccount(account, directories, network))));
}
